import { BLACK, WHITE } from "../../lib/base/color.ts";
import { clockIn } from "../../lib/formats/game/tree/clocks.ts";
import { scoreReader, withoutScore } from "../../lib/formats/game/tree/scores.ts";
import { gameTree, readChessGames, walk } from "../../mod.ts";
import { assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

Deno.test("a score is from White's side, in each of its forms", () => {
  const afterBlack = {
    "[%eval 31,22]": { pawns: 0.31 },
    "[%eval 0.4,18]": { pawns: 0.4 },
    "[%eval -3]": { pawns: -3 },
    "[%eval #-1]": { mate: -1 },
    "[%eval #3,20]": { mate: 3 },
    "+0.31/18 0.52s": { pawns: -0.31 },
    "0.00/9 1s": { pawns: 0 },
    "+M5/20": { mate: -3 },
    "-M4/9 1s, Black resigns": { mate: 2 },
    "d=20, wv=0.31, n=5": { pawns: 0.31 },
    "wv=-M5,": { mate: -3 },
    "(c5) -0.25/20 5s": { pawns: 0.25 },
    "(Ng1-f3 Nb8-c6) +0.25/14 3": { pawns: -0.25 },
    "[%clk 0:01:00] +0.3/21 2424 1511177": { pawns: -0.3 },
    "0.3/21 2424 1511177": { pawns: -0.3 },
    "0.31/18 5": { pawns: -0.31 },
    "[%eval 0.16/16]": { pawns: 0.16 },
    "[%eval -M1]": { mate: -1 },
    "[%eval M-2]": { mate: -2 },
    "[%eval -32764,30]": { mate: -2 },
    "[%eval -32767,0]": undefined,
    "[%eval 1.5] +0.30/20 5s": { pawns: 1.5 },
    "2.5/3 so far": undefined,
    "6.50/9 points": undefined,
    "4.5/9": undefined,
  };
  const scoreIn = scoreReader([], WHITE);
  for (const [text, score] of Object.entries(afterBlack)) assertEquals(scoreIn(text, BLACK), score);
  assertEquals(withoutScore("a [%eval #3] [%evp 0,1,5,6] [%clk 0:01]"), "a [%clk 0:01]");
});

Deno.test("a PDN clock is the mover's", () => {
  const both = "[%clock w0:04:59 B0:05:00]";
  assertEquals([clockIn(both, WHITE), clockIn(both, BLACK)], [299, 300]);
});

Deno.test("queries and walk know the mover when Black starts", async () => {
  const text = '[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"]\n\n1... Kd7 {-5.00/9} Ra2 {+6.00/9} *';
  assertEquals((await kibitz("table --ply all eval", text)).out, 'eval\n""\n5\n6\n');
  const [game] = await Array.fromAsync(readChessGames(text));
  assertEquals([...walk(gameTree(game))].map((step) => step.eval), [5, 6]);
});
