import { assertEquals } from "../support/assert.ts";
import { standardResult } from "../../lib/game/scan/game_end.ts";

const SPELLINGS = {
  "1-0": "+/-|+--|+:-|+ - -|+-|1F-0F|1-0 ff|1-0 (forfeit)|1-0K|2-0R|1_0|1.0-0.0|WHITEWIN|+–−",
  "0-1": "-/+|--+|-:+|- - +|0F-1F|0-1 FF|0-2",
  "1/2-1/2": "=:=|½:½|0,5-0,5|1+ - 1-|DRAW",
  "1/2-0": "1/2-0|½-0|0.5-0|½:-",
  "0-1/2": "0-1/2|0-½|0 - 0.5",
  "0-0": "0-0|-/-|-:-|---|0F-0F|0:0",
};

Deno.test("forfeits are read in each program's spelling", () => {
  for (const [result, spellings] of Object.entries(SPELLINGS)) {
    for (const text of spellings.split("|")) assertEquals(standardResult(text), result, text);
  }
  for (
    const text of ["*", "?", "-", "--", "+/+", "1", "1/3", "1-1/2", "adjourned", "constructor"]
  ) {
    assertEquals(standardResult(text), undefined, text);
  }
});
