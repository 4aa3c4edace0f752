import { assertEquals } from "@std/assert";
import { TextLineStream, toText } from "@std/streams";
import {
  ChessGameStream,
  ChessPositionStream,
  DraughtsGameStream,
  DraughtsPositionStream,
  formatFen,
  formatPgn,
} from "../../mod.ts";
import { JUMPS, sample } from "../support/samples.ts";

const linesOf = (text) =>
  new Blob([text]).stream().pipeThrough(new TextDecoderStream()).pipeThrough(new TextLineStream());
const mapped = (change) =>
  new TransformStream({ transform: (item, out) => out.enqueue(change(item)) });

Deno.test("games go from TextLineStream to toText", async () => {
  const games = linesOf(sample("games.pgn")).pipeThrough(new ChessGameStream({ lines: true }));
  assertEquals((await toText(games.pipeThrough(mapped(formatPgn)))).match(/^\[Event /gm).length, 3);
  const [game] = await Array.fromAsync(
    linesOf(sample("game.pdn")).pipeThrough(new DraughtsGameStream({ lines: true })),
  );
  assertEquals(game.moves.length, 10);
});

Deno.test("positions do too", async () => {
  const chess = linesOf("k7/8/8/8/8/8/8/R6K b").pipeThrough(
    new ChessPositionStream({ lines: true }),
  );
  assertEquals(await toText(chess.pipeThrough(mapped(formatFen))), "k7/8/8/8/8/8/8/R6K b - - 0 1");
  const draughts = linesOf(JUMPS).pipeThrough(new DraughtsPositionStream({ lines: true }));
  assertEquals(await toText(draughts.pipeThrough(mapped(String))), JUMPS);
});
