import type { Family } from "../base/family.ts";
import { ANY_READING, CHESS_READING, PLIES, STREAM } from "../base/option_table.ts";
import { Options } from "../base/options.ts";
import { eachPosition, pliesOf, type Spec } from "../run/jobs/job.ts";
import type { Ledger } from "../run/jobs/ledger.ts";
import type { Task } from "../formats/record/task.ts";
import { settingsOf } from "../formats/read_settings.ts";
import type { Source } from "../run/source.ts";
import type { ChessPosition } from "./chess_position.ts";
import type { DraughtsPosition } from "./draughts_position.ts";
import { type Game, gamesTask } from "./game.ts";
import type { ChessOptions, DraughtsOptions, EveryMoveOption, StreamOptions } from "./options.ts";
import { type Position, wrap } from "./position.ts";
import { resultsOf } from "./run.ts";

const READINGS = { chess: CHESS_READING, draughts: ANY_READING };

function readPositions<Of extends Position>(
  family: Family,
  source: Source,
  given: object,
): AsyncIterableIterator<Of> {
  const options = new Options(given, [READINGS[family], STREAM, PLIES]);
  const spec = { settings: settingsOf(options, family) };
  const plies = pliesOf(options) ?? "last";
  const start = (_: Spec, ledger: Ledger<Of>): Task => ({
    answer: eachPosition(plies, (state) => ledger.submit(wrap(state.clone()))),
    skipsNotes: true,
  });
  return resultsOf({ start }, spec, source, options);
}

function readGames<Of extends Position>(
  family: Family,
  source: Source,
  given: object,
): AsyncIterableIterator<Game<Of>> {
  const options = new Options(given, [READINGS[family], STREAM]);
  const start = ({ settings }: Spec, ledger: Ledger<Game<Of>>): Task =>
    gamesTask<Of>(settings, (game) => ledger.submit(game));
  return resultsOf({ start }, { settings: settingsOf(options, family) }, source, options);
}

/**
 * Streams the chess positions of a source in any format. A game gives its final position.
 * Leaving the loop early releases the source. For a row's other fields, use `readChessGames`.
 *
 * @example
 * ```ts
 * import { detectCheck, readChess } from "@kibitz/kibitz";
 *
 * const source = new Response("startpos\nk7/8/8/8/8/8/8/R6K b - -\n").body!;
 * const positions = await Array.fromAsync(readChess(source));
 * positions.map((position) => detectCheck(position).check); // [null, "black"]
 * ```
 */
export function readChess(
  source: Source,
  options: ChessOptions & StreamOptions & EveryMoveOption = {},
): AsyncIterableIterator<ChessPosition> {
  return readPositions("chess", source, options);
}

/**
 * Streams the draughts positions of a source in any format. A game gives its final position.
 * Leaving the loop early releases the source.
 *
 * @example
 * ```ts
 * import { longestCapture, readDraughts } from "@kibitz/kibitz";
 *
 * for await (const position of readDraughts("W:W22:B18,11\n", { rules: "english" })) {
 *   longestCapture(position).captures; // 2
 * }
 * ```
 */
export function readDraughts(
  source: Source,
  options: DraughtsOptions & StreamOptions & EveryMoveOption = {},
): AsyncIterableIterator<DraughtsPosition> {
  return readPositions("draughts", source, options);
}

/**
 * Streams chess games with their tags, moves and positions. A row's other fields are its tags.
 *
 * @example
 * ```ts
 * import { readChessGames } from "@kibitz/kibitz";
 *
 * for await (const game of readChessGames('[Event "Blitz"]\n\n1. e2e4 e5 *')) {
 *   game.tags.Event; // "Blitz"
 *   game.moves; // ["e4", "e5"]
 * }
 * ```
 */
export function readChessGames(
  source: Source,
  options: ChessOptions & StreamOptions = {},
): AsyncIterableIterator<Game<ChessPosition>> {
  return readGames("chess", source, options);
}

/**
 * Streams draughts games with their tags, moves and positions.
 *
 * @example
 * ```ts
 * import { readDraughtsGames } from "@kibitz/kibitz";
 *
 * for await (const game of readDraughtsGames('[GameType "20"]\n1. 32-28 19-23 2-0')) {
 *   game.result; // "2-0"
 *   game.positions.length; // 3
 * }
 * ```
 */
export function readDraughtsGames(
  source: Source,
  options: DraughtsOptions & StreamOptions = {},
): AsyncIterableIterator<Game<DraughtsPosition>> {
  return readGames("draughts", source, options);
}
