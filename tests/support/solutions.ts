// Solutions to the contest problems, each right or with one mistake.
import { referenceCheck } from "./reference_check.ts";
import { referenceJumps } from "./reference_jumps.ts";
import { boardsOf } from "./samples.ts";

export const lineFor = (side, at) => `Game #${at + 1}: ${side ?? "no"} king is in check.\n`;
export const checker = (mistake) => (input) =>
  boardsOf(input).slice(0, -1).map((rows, at) => lineFor(referenceCheck(rows, mistake).check, at))
    .join("").replaceAll("both king", "white king");
export const jumper = (mistake) => (input) => referenceJumps(boardsOf(input)[0], mistake);
