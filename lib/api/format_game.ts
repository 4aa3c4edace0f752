// Whole games as PGN and PDN.
import type { Options } from "../base/options.ts";
import { listed, quoted } from "../base/printable.ts";
import { LF } from "../base/text/ascii.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { resultByRules } from "../formats/game/replay/rules_result.ts";
import { NOTE_KINDS, type NoteKind, stripNotes } from "../formats/game/tree/tree.ts";
import { findTag, type Tag } from "../formats/game/write/tag_list.ts";
import { inFormOf } from "../formats/game/write/pdn_result.ts";
import { writeGame } from "../formats/game/write/write_game.ts";
import { optionsOf } from "./call_options.ts";
import { type ChessPosition, unwrapChess } from "./chess_position.ts";
import { type DraughtsPosition, unwrapDraughts } from "./draughts_position.ts";
import { type Game, startOf } from "./game.ts";
import { type Position, unwrap } from "./position.ts";
import { type GameTree, isTree, positionsOf, readWhole, resolved } from "./tree.ts";

/** How to write a game. */
export interface WriteOptions {
  /** The kinds of note to leave out. */
  readonly strip?: readonly NoteKind[];
  /** Hears of each variation that cannot be played, and of a result that its tag contradicts. */
  readonly onWarning?: (message: string) => void;
}

const buffer = /* @__PURE__ */ new ByteBuffer(1 << 12);

/** Gives the result of a game that has none and that the rules have ended, and puts it in its tag. */
function settleResult(
  game: Game<Position> | GameTree<Position, object>,
  tags: Tag[],
  written: string | null | undefined,
): string | undefined {
  const resultTag = findTag(tags, "result");
  if (![written, resultTag?.[1]].every((text) => /^[*?]?$/.test(text ?? ""))) return undefined;
  const gameType = findTag(tags, "gametype")?.[1] ?? "";
  const states = positionsOf(game).map(unwrap);
  const ruled = resultByRules(states, gameType);
  const result = ruled && inFormOf(states[0], ruled);
  if (resultTag && result) resultTag[1] = result;
  return result;
}

function format<Of extends Position>(
  game: Game<Of> | GameTree<Of, object>,
  unwrapStart: (position: Of) => ChessState | DraughtsState,
  given: Options,
): string {
  const strip = [...given.value("strip") as Iterable<NoteKind> ?? []];
  const onWarning = given.callback<(message: string) => void>("onWarning") ?? (() => {});
  given.refuseUnknown();
  const unknown = strip.find((kind) => !NOTE_KINDS.includes(kind));
  if (unknown !== undefined) {
    throw new RangeError(
      `strip takes a list of ${listed(NOTE_KINDS, "or")}, not ${quoted(String(unknown))}`,
    );
  }
  // The caller hears of warnings last, since its code might use the record and buffer that are lent here.
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const warnOfVariation = strip.includes("variations") ? () => {} : warn;
  const start = unwrapStart(isTree(game) ? game.start : startOf(game));
  const tree = isTree(game) ? resolved(game, warnOfVariation) : readWhole(game, warnOfVariation);
  const { tags } = tree;
  stripNotes(tree, strip);
  buffer.length = 0;
  const result = settleResult(game, tags, tree.result) ?? tree.result ?? null;
  writeGame({ tags, start, line: tree, result, warn }, buffer);
  buffer.byte(LF);
  const text = buffer.takeText();
  for (const message of warnings) onWarning(message);
  return text;
}

/**
 * A chess game or tree in PGN's export form, with a blank line behind it. A game from the readers
 * comes back whole. One with no result that the rules have ended gets it, unless a player would have
 * to claim that draw. An illegal move in the main line is a `RuleError`.
 *
 * @example
 * ```ts
 * import { formatPgn, parseChess } from "@kibitz/kibitz";
 *
 * const moves = [{ move: "e2e4", comments: ["Best by test"] }];
 * const start = parseChess("startpos");
 * const pgn = formatPgn({ tags: { White: "Ann" }, start, moves, result: null });
 * pgn.split("\n\n")[1]; // "1. e4 {Best by test} *"
 * ```
 */
export function formatPgn(
  game: Game<ChessPosition> | GameTree<ChessPosition, object>,
  options: WriteOptions = {},
  array?: readonly unknown[],
): string {
  return format(game, unwrapChess, optionsOf(options, array));
}

/**
 * A draughts game or tree in PDN's export form, as `formatPgn` writes chess.
 *
 * @example
 * ```ts
 * import { formatPdn, readDraughtsGames } from "@kibitz/kibitz";
 *
 * for await (const game of readDraughtsGames("1. 32-28 *", { rules: "international" })) {
 *   formatPdn(game).includes('[GameType "20"]'); // true
 * }
 * ```
 */
export function formatPdn(
  game: Game<DraughtsPosition> | GameTree<DraughtsPosition, object>,
  options: WriteOptions = {},
  array?: readonly unknown[],
): string {
  return format(game, unwrapDraughts, optionsOf(options, array));
}
