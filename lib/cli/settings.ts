// The flags that every command for records reads alike.
import { COLORS, sideOf } from "../base/color.ts";
import type { Family } from "../base/family.ts";
import { MAX_SECONDS, MAX_SOLVE_DEPTH } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import type { Plies } from "../game/replay/plies.ts";
import type { AnswerSpec } from "../jobs/answers.ts";
import type { Ordering } from "../jobs/sorter.ts";
import { resolveNames, splitLetters } from "../settings/names.ts";
import type { Settings, Terms } from "../settings/settings.ts";
import type { Goal } from "../solve/solve.ts";
import { UsageFailure } from "./failure.ts";
import type { Arguments } from "./flags.ts";

const TERMS: Terms = {
  rules: "--rules",
  capitalKings: "--capital-kings",
  blackToMove: "--turn black",
  letters: "--letters",
  fenColumn: "--fen-column",
  movesColumn: "--moves-column",
  player: "--player",
  book: "--book",
  chess: "use the check command",
  draughts: "use the jumps command",
};

/** `family` is the one that the command needs, and `advice` says what to do with the other. */
export function settingsOf(args: Arguments, family?: Family, advice?: string): Settings {
  const turn = args.choice("turn", [...COLORS, "w", "b"]), letters = args.text("letters");
  try {
    return {
      terms: advice === undefined ? TERMS : { ...TERMS, chess: advice, draughts: advice },
      ...resolveNames(family, args.text("rules"), args.text("from")),
      turn: turn && sideOf(turn.startsWith("w") ? "white" : "black"),
      capitalKings: args.has("capital-kings"),
      letters: letters === undefined ? undefined : splitLetters(letters),
      fenColumn: args.text("fen-column"),
      movesColumn: args.text("moves-column"),
      variations: args.has("variations"),
    };
  } catch (error) {
    throw error instanceof RangeError ? new UsageFailure(error.message) : error;
  }
}

/** The positions that `--ply` or `--every-move` chooses, if either is given. */
export function pliesOf(args: Arguments): Plies | undefined {
  const ply = args.text("ply")?.toLowerCase();
  if (ply === undefined) return args.has("every-move") ? "moves" : undefined;
  if (args.has("every-move")) throw new UsageFailure("give --ply or --every-move, not both");
  if (ply === "all" || ply === "last") return ply;
  if (/^\d+$/.test(ply)) return Number(ply);
  throw new UsageFailure(`--ply must be a whole number, last or all, not ${quoted(ply)}`);
}

export function answerSpec(args: Arguments, plies: Plies = "last"): AnswerSpec {
  return {
    plies: pliesOf(args) ?? plies,
    isJson: args.has("json"),
    variations: args.has("variations"),
  };
}

/** Refuses a flag that comes without its partner. */
export function requirePairs(args: Arguments, pairs: [flag: string, partner: string][]): void {
  for (const [flag, partner] of pairs) {
    if (args.has(flag) && !args.has(partner)) {
      throw new UsageFailure(`--${flag} goes with --${partner}`);
    }
  }
}

export function orderingOf(args: Arguments): Ordering {
  requirePairs(args, [["reverse", "sort"]]);
  const mostMatches = args.integer("max-count", 1, Number.MAX_SAFE_INTEGER) ?? Infinity;
  return { sort: args.text("sort"), isReversed: args.has("reverse"), mostMatches };
}

export function goalOf(args: Arguments): Goal {
  return {
    depth: args.integer("depth", 1, MAX_SOLVE_DEPTH),
    isCombination: args.has("combination"),
  };
}

export function timeLimitOf(args: Arguments, usual: number): number {
  const text = args.text("time-limit"), seconds = Number(text ?? usual);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
  throw new UsageFailure(
    `--time-limit must be above 0 and at most ${MAX_SECONDS} seconds, not ${quoted(text!)}`,
  );
}
