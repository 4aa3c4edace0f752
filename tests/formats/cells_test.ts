import { cellsOfLine } from "../../lib/formats/columns.ts";
import { assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

const ROOK = "7k/8/7K/8/8/8/8/R7 w - - 0 1";

Deno.test("a quote in a header is a character unless it encloses the cell", () => {
  assertEquals(cellsOfLine('fen,size 7",id', ","), ["fen", 'size 7"', "id"]);
  assertEquals(cellsOfLine('"a ""b"", c" ,"d"e,', ","), ['a "b", c', '"d"e', ""]);
  assertEquals(cellsOfLine('a,"b,c', ","), ["a", "b,c"]);
});

Deno.test("a header's names stand over the cells of its rows", async () => {
  const tables = [
    `fen,size 7",id\n${ROOK},big,x\n`,
    `fen,"a"",b",id\n${ROOK},"c"",d",x\n`,
    `\tfen\tid\n0\t${ROOK}\tx\n`,
  ];
  for (const table of tables) {
    const { out, err } = await kibitz("table .id", table);
    assertEquals([out.split("\n")[1], err], ["x", ""]);
  }
});
