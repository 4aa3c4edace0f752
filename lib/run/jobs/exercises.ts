// Which positions of a game deserve a diagram on a worksheet, and what their answers are.
import { listed, shortened } from "../../base/printable.ts";
import { FEN_TAG, FieldName } from "../../formats/game/scan/field_name.ts";
import type { Review } from "../../formats/game/tree/review.ts";
import { treeOf } from "../../formats/game/tree/whole_game.ts";
import { numberedLine } from "../../formats/game/write/write_movetext.ts";
import { fieldText } from "../../formats/record/fields.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Answer } from "../../solve/solve.ts";

export const LONGEST_ANSWER = 1000;
const FEW_PLIES = 5;
const LONGEST_PUZZLE_PLIES = 40;
const BEST_MOVES = new FieldName("bm");
const GOAL = new FieldName("Goal");
const THEMES = new FieldName("Themes");
const PUZZLE_ID = new FieldName("PuzzleId");

/** A puzzle of Lichess's starts with the opponent's move, and ends with the solver's. */
export function isLichessPuzzle(record: InputRecord): boolean {
  const { plies } = record.replay;
  return plies > 0 && plies % 2 === 0 && record.field(PUZZLE_ID) !== undefined;
}

/** What a puzzle asks for, if it starts at this ply. */
export function goalAt(record: InputRecord, ply: number): "win" | "hold" | undefined {
  if (ply === 1 && isLichessPuzzle(record)) {
    return /\bequality\b/.test(fieldText(record.field(THEMES) ?? "")) ? "hold" : "win";
  }
  const goal = ply === 0 ? record.field(GOAL) : undefined;
  return goal === "win" || goal === "hold" ? goal : undefined;
}

/** The moves that `puzzles` wrote, with its comments, and with every mate in one. */
function explainedAnswer({ gameReplay: replay }: InputRecord): string {
  const { moves } = treeOf(replay, () => {}, ["clocks"]);
  const sentences: string[] = [];
  let from = 0;
  for (const [ply, { comments = [] }] of moves.entries()) {
    if (comments.length === 0 && ply < moves.length - 1) continue;
    const names = moves.slice(from, ply + 1).map(({ move, variations = [] }) => {
      const mates = variations.map((line) => line.moves[0]?.move).filter((one) => /#/.test(one));
      return listed([move, ...mates], "or");
    });
    sentences.push(`${numberedLine(names, replay.at(from))}.`, ...comments);
    from = ply + 1;
  }
  return shortened(sentences.join(" "), LONGEST_ANSWER);
}

function playsKey({ replay }: InputRecord, ply: number, { keys }: Answer): boolean {
  return ply < replay.plies && keys.includes(replay.moveName(ply + 1));
}

/** Follows the positions that a search picked in one line of a game, in their order. */
export class Combinations {
  /** The first ply after the combination that is being played. */
  #end = 0;
  readonly #keysAt = new Map<number, string>();

  /** Whether a position only carries on a combination that an earlier one has shown. */
  repeats(record: InputRecord, ply: number, solved: Answer): boolean {
    const keys = solved.keys.join(" ");
    const before = this.#keysAt.get(ply - 2);
    // The same keys are still there a move later, or a win beyond the solver's depth has come nearer.
    const isRepeat = ply < this.#end || (keys !== "" && (before === keys || before === ""));
    this.#keysAt.set(ply, keys);
    if (playsKey(record, ply, solved)) {
      this.#end = Math.max(this.#end, ply + solved.variation.length);
    }
    return isRepeat;
  }
}

/** The solver's verdict, and its line. */
export function solverAnswer(
  { replay }: InputRecord,
  ply: number,
  { variation, words }: Answer,
): string {
  return variation.length > 1 ? `${words}; ${numberedLine(variation, replay.at(ply))}` : words;
}

/**
 * EPD's best moves, or else the record's next moves, if it has either. Where the solver's side went
 * wrong, the line takes the game's better one or ends, so it may be empty.
 */
export function ownAnswer(
  record: InputRecord,
  ply: number,
  hasFenColumn: boolean,
  review: Review,
): string | undefined {
  const { replay } = record;
  const left = replay.plies - ply;
  const best = ply === 0 ? fieldText(record.fields?.value(BEST_MOVES) ?? "").trim() : "";
  if (best !== "") return listed(shortened(best, LONGEST_ANSWER).split(/\s+/), "or");
  if (left === 0) return undefined;
  if (ply === 0 && goalAt(record, ply)) return explainedAnswer(record);
  // A puzzle is set up, and starts at once or after one move. All the rest is its solution.
  const isPuzzle = ply <= 1 && left <= LONGEST_PUZZLE_PLIES &&
    (hasFenColumn || record.field(FEN_TAG) !== undefined);
  const length = isPuzzle ? left : Math.min(left, FEW_PLIES);
  const moves = Array.from({ length }, (_, at) => replay.moveName(ply + 1 + at));
  const bad = moves.findIndex((_, at) => at % 2 === 0 && review.isBad(ply + 1 + at));
  if (bad >= 0) {
    const better = review.betterLine(ply + 1 + bad);
    const kept = moves.slice(0, better.length > 0 ? bad : Math.max(0, bad - 1));
    return shortened(numberedLine([...kept, ...better], replay.at(ply)), LONGEST_ANSWER);
  }
  return numberedLine(moves, replay.at(ply)) + (length < left ? " …" : "");
}
