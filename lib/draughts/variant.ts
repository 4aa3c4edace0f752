// Precomputes the tables of steps, directions and square names for a rule set and a board size.
import { BLACK, WHITE } from "../base/color.ts";
import { coordinateName, parseCoordinate } from "../base/coordinates.ts";
import { type DraughtsRulesName, RULE_SETS, type RuleSet } from "./rule_sets.ts";
import { fileOf, NO_SQUARE, rankOf, SQUARE_COUNT, squareAt } from "./square.ts";

// Sets of directions have a bit each: north-east, north-west, south-west, south-east, then east,
// north, west, south. So `direction ^ 2` is the way back.
const DIAGONALS = 0x0f;
const STRAIGHTS = 0xf0;
const SOUTHWARD = 0x8c;
const NORTHWARD = 0x23;
const LINES = { diagonals: DIAGONALS, "ranks and files": STRAIGHTS, both: DIAGONALS | STRAIGHTS };

/** A rule set on a board of one size, worked out into the numbers that the engine uses. */
export class Variant {
  readonly name: DraughtsRulesName;
  readonly rules: RuleSet;
  readonly size: number;
  /** The side that makes a game's first move. */
  readonly opener: number;
  /** How many pairs of ranks the board has, and the squares of one. */
  readonly pairs: number;
  readonly pairOfRanks: number;
  /** The step to the next played square, for each direction. */
  readonly steps: Int32Array;
  /** Sets of directions. Those of men have an entry for each side. */
  readonly manMoves: readonly number[];
  readonly manCaptures: readonly number[];
  readonly kingMoves: number;
  readonly kingCaptures: number;
  readonly kingFlies: boolean;
  /** Whether men capture along diagonals only, and whatever piece they meet. */
  readonly menJumpPlainly: boolean;
  readonly ranksByKingOrder: boolean;
  /** Whether no rule ever prefers a shorter capture to a longer one. */
  readonly longestRunIsLegal: boolean;
  /**
   * The longest run that the search found for each square and `openJumpsAround` it, or 0. Only for
   * games in which nothing else decides a man's run.
   */
  readonly knownRuns: Uint8Array | undefined;
  /** Where each side's men are crowned, or -1. */
  readonly crowningRanks: readonly number[];
  readonly midCaptureCrowningRanks: readonly number[];
  /** The played squares, in the order of their numbers. */
  readonly squares: readonly number[];
  /** Each played square's name in the rule set's own notation. */
  readonly names: readonly string[];

  constructor(name: DraughtsRulesName, size: number) {
    const rules = RULE_SETS[name];
    this.name = name;
    this.rules = rules;
    this.size = size;
    this.opener = rules.start?.startsWith("B") ? BLACK : WHITE;
    this.pairs = size / 2;
    this.pairOfRanks = ((1 << size) - 1) * 0x10001;
    const stride = rules.playedSquares === "all" ? 1 : 2;
    this.steps = Int32Array.of(17, 15, -17, -15, stride, 16 * stride, -stride, -16 * stride);
    this.kingMoves = LINES[rules.movesAlong];
    this.kingCaptures = LINES[rules.capturesAlong];
    this.kingFlies = rules.king === "flying";
    this.menJumpPlainly = rules.capturesAlong === "diagonals" && rules.menCaptureKings;
    this.ranksByKingOrder = rules.priority.includes("kings earliest");
    this.longestRunIsLegal = (rules.priority[0] ?? "most pieces") === "most pieces";
    const patternDecides = size === 8 && this.menJumpPlainly && rules.menCaptureBackward &&
      !rules.crownsMidCapture && !rules.victimsLeaveAtOnce;
    this.knownRuns = patternDecides ? new Uint8Array(squareAt(0, 8) << 11) : undefined;
    const backward = [SOUTHWARD, NORTHWARD];
    this.manMoves = backward.map((back) => this.kingMoves & ~back);
    this.manCaptures = backward.map((back) =>
      rules.menCaptureBackward ? this.kingCaptures : this.kingCaptures & ~back
    );
    this.crowningRanks = rules.king === "none" ? [-1, -1] : [size - 1, 0];
    this.midCaptureCrowningRanks = rules.crownsMidCapture ? this.crowningRanks : [-1, -1];

    const squares: number[] = [];
    for (let rank = size - 1; rank >= 0; rank--) {
      for (let file = 0; file < size; file++) {
        if (this.isPlayed(squareAt(file, rank))) squares.push(squareAt(file, rank));
      }
    }
    this.squares = rules.numberedFrom === "bottom right" ? squares.reverse() : squares;
    const names = new Array<string>(SQUARE_COUNT).fill("");
    this.squares.forEach((square, index) => {
      names[square] = rules.notation === "numeric"
        ? String(index + 1)
        : coordinateName(fileOf(square), rankOf(square));
    });
    this.names = names;
  }

  isPlayed(square: number): boolean {
    const { playedSquares } = this.rules;
    const isDark = (fileOf(square) + rankOf(square)) % 2 === 0;
    return playedSquares === "all" || isDark === (playedSquares === "dark");
  }

  /** The square with this number or chess name, played or not. `NO_SQUARE` if it is off the board. */
  squareNamed(name: string): number {
    if (/^\d+$/.test(name)) return this.squareNumbered(Number(name));
    const place = parseCoordinate(name, this.size);
    return place === undefined ? NO_SQUARE : squareAt(place.file, place.rank);
  }

  squareNumbered(number: number): number {
    const exists = number >= 1 && number <= this.squares.length &&
      this.rules.numberedFrom !== "nowhere";
    return exists ? this.squares[number - 1] : NO_SQUARE;
  }

  squareOn(file: number, rank: number): number {
    return file < this.size && rank >= 0 && rank < this.size ? squareAt(file, rank) : NO_SQUARE;
  }
}

const variants = new Map<string, Variant>();

export function variantOf(
  name: DraughtsRulesName,
  size: number = RULE_SETS[name].sizes[0],
): Variant {
  const key = name + size;
  const known = variants.get(key);
  if (known) return known;
  const variant = new Variant(name, size);
  variants.set(key, variant);
  return variant;
}
