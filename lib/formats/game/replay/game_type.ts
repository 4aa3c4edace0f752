// PDN's GameType tag: a number for the rules, and then who starts and how squares are named.
import { BLACK, WHITE } from "../../../base/color.ts";
import { coordinateName } from "../../../base/coordinates.ts";
import { NO_SQUARE } from "../../../chess/square_set.ts";
import { turnedSquare } from "../../../draughts/mirror.ts";
import { type DraughtsRulesName, RULE_SET_NAMES, RULE_SETS } from "../../../draughts/rule_sets.ts";
import { fileOf, rankOf, squareAt } from "../../../draughts/square.ts";
import type { Variant } from "../../../draughts/variant.ts";

/** One way to understand a game's squares and first mover. */
export interface Convention {
  /** Rewrites a move or FEN in the rule set's own names, unless it has those already. */
  readonly rename?: (text: string) => string;
  /** Who moves first, unless a FEN says. */
  readonly turn?: number;
}

type Notation = "numbers" | "letters" | "letters up the side";

export const STANDARD: Convention = {};

/** Lidraughts has numbers of its own for games from a position, and for Frysk. */
const LIDRAUGHTS_TYPES: Readonly<Record<number, { rules: DraughtsRulesName; start?: string }>> = {
  97: { rules: "frisian", start: "W:W46-50:B1-5" },
  99: { rules: "international" },
};

/** Its other games have the board and moves of international draughts, but are won otherwise. */
export const UNSUPPORTED_TYPES: Readonly<Record<number, string>> = {
  96: "breakthrough",
  98: "antidraughts",
};

const ATTRIBUTES = /^\d+,([WB]),(\d+),\2,([ANS])([0-3])(?:,([01]))?$/i;

export function rulesOfGameType(gameType: string): DraughtsRulesName | undefined {
  const number = parseInt(gameType);
  return RULE_SET_NAMES.find((name) => RULE_SETS[name].gameTypes.includes(number)) ??
    LIDRAUGHTS_TYPES[number]?.rules;
}

/** Who moves first in a whole game. Pool is also played with White first, which its GameType says. */
export function openingSide(name: DraughtsRulesName, gameType: string): number {
  const isWhitesPool = name === "pool" && /^\s*23\s*,\s*W/i.test(gameType);
  return RULE_SETS[name].start?.startsWith("B") && !isWhitesPool ? BLACK : WHITE;
}

/** The opening position, where it is not the rule set's. */
export function startOfGameType(gameType: string): string | undefined {
  return LIDRAUGHTS_TYPES[parseInt(gameType)]?.start;
}

function renamer(variant: Variant, squares: Map<string, number>): Convention["rename"] {
  if ([...squares].every(([name, square]) => variant.squareNamed(name) === square)) {
    return undefined;
  }
  const rename = (name: string): string =>
    variant.names[squares.get(name.toLowerCase().replace(/^0/, "")) ?? NO_SQUARE] || name;
  const spellOut = (_: string, king: string, from: string, to: string): string =>
    Array.from({ length: Number(to) - Number(from) + 1 }, (_, at) => king + (Number(from) + at))
      .join();
  return (text) =>
    (/^\s*[WB?]\s*:/i.test(text) ? text.replace(/(K?)(\d\d?)-K?(\d\d?)/gi, spellOut) : text)
      // A FEN's "B" and "K" stand right before a square, and are no files.
      .replace(/(?<![+HF\d])(?:[a-j]\d\d?|\d\d?)/g, rename);
}

/** Names the squares from a corner of the starter's view. `isInverted` leaves the bottom left unplayed. */
function namesFrom(
  variant: Variant,
  starter: number,
  notation: Notation,
  corner: number,
  isInverted: boolean,
): Convention["rename"] {
  const { size, rules } = variant;
  const last = size - 1;
  const squares = new Map<string, number>();
  const isMirrored = rules.playedSquares !== "all" && isInverted === variant.isPlayed(0);
  for (let rank = 0; rank < size; rank++) {
    for (let file = 0; file < size; file++) {
      const fromCorner = squareAt(corner & 1 ? last - file : file, corner & 2 ? last - rank : rank);
      const seen = starter === BLACK ? turnedSquare(fromCorner, size) : fromCorner;
      const square = isMirrored ? squareAt(last - fileOf(seen), rankOf(seen)) : seen;
      if (!variant.isPlayed(square)) continue;
      if (notation === "numbers") squares.set(String(squares.size + 1), square);
      else if (notation === "letters") squares.set(coordinateName(file, rank), square);
      else squares.set(coordinateName(rank, file), square);
    }
  }
  return renamer(variant, squares);
}

const known = new Map<string, Convention[]>();

/** The conventions that a GameType's attributes state. Attributes for another board are ignored. */
export function conventionsOf(gameType: string, variant: Variant): Convention[] {
  const [, colour, size, letter, corner, invert] =
    ATTRIBUTES.exec(gameType.replaceAll(" ", "").toUpperCase()) ?? [];
  if (Number(size) !== variant.size) return [];
  const key = [variant.name, colour, letter, corner, invert].join();
  const cached = known.get(key);
  if (cached) return cached;
  const turn = colour === "W" ? WHITE : BLACK;
  const isInverted = invert === undefined ? !variant.isPlayed(0) : invert === "1";
  const notations: Notation[] = [letter === "N" ? "numbers" : "letters"];
  // Jamaican draughts has its letters up the side, which the attributes cannot say.
  if (letter !== "N" && corner !== "0") notations.push("letters up the side");
  const conventions = notations.map((notation) => ({
    turn,
    rename: namesFrom(variant, turn, notation, Number(corner), isInverted),
  }));
  known.set(key, conventions);
  return conventions;
}

/** Chess names for a game that Black starts, given as if Black sat at the bottom. */
export function fromBlacksSide(variant: Variant): Convention[] {
  return conventionsOf(`0,B,${variant.size},${variant.size},A0`, variant);
}
