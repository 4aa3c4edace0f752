// An escaped quote must not end a JSON string, or the brackets behind it would end the record.
import { formatFen } from "../../mod.ts";
import { assertEquals } from "../support/assert.ts";
import { chessOutcome, chunked } from "../support/reading.ts";

const FENS = ["7k/8/6K1/8/8/8/8/R7 w - - 0 1", "r7/8/8/8/8/6k1/8/7K b - - 0 1"];
const NOTES = ['"', '"}', '"]', '"{"', '"[[', "\\", '\\"}', "\\\\", "\n}"];

const LAYOUTS = {
  "JSON Lines": (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
  "objects run together": (rows) => rows.map((row) => JSON.stringify(row)).join(""),
  "an array": (rows) => JSON.stringify(rows),
  "an object around an array": (rows) => JSON.stringify({ rows }, null, 2),
};

for (const [name, layOut] of Object.entries(LAYOUTS)) {
  Deno.test(`escaped quotes and backslashes stay inside their string in ${name}`, async () => {
    for (const note of NOTES) {
      const text = layOut(FENS.map((fen) => ({ note, fen })));
      for (const input of [text, chunked(text, 1)]) {
        const { positions, errors } = await chessOutcome(input);
        assertEquals([text, positions.map(formatFen), errors], [text, FENS, []]);
      }
    }
  });
}
