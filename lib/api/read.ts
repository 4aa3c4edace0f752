import type { GameName, Plies } from "../formats/options.ts";
import { type Collector, decodeStream } from "../streams/decode_stream.ts";
import { piecesOf, type Source } from "../streams/source.ts";
import type { ChessPosition } from "./chess_position.ts";
import { type Game, gameCollector, positionCollector } from "./collectors.ts";
import type { DraughtsPosition } from "./draughts_position.ts";
import {
  type ChessOptions,
  decodeOptions,
  type DraughtsOptions,
  type EveryMoveOption,
  type StreamOptions,
} from "./options.ts";

function read<Item>(
  game: GameName,
  source: Source,
  options: (ChessOptions | DraughtsOptions) & StreamOptions,
  plies: Plies,
  collector: Collector<Item>,
): AsyncIterableIterator<Item> {
  const pieces = piecesOf(source, options.lines === true);
  return decodeStream(pieces, decodeOptions(game, options, plies), collector, options);
}

/**
 * Streams the chess positions of a source in any format. A game gives its final position.
 * Leaving the loop early releases the source.
 *
 * @example
 * ```ts
 * import { detectCheck, readChess } from "@kibitz/kibitz";
 *
 * const source = new Response("startpos\nk7/8/8/8/8/8/8/R6K b - -\n").body!;
 * for await (const position of readChess(source)) console.log(detectCheck(position).check);
 * ```
 */
export function readChess(
  source: Source,
  options: ChessOptions & StreamOptions & EveryMoveOption = {},
): AsyncIterableIterator<ChessPosition> {
  return read("chess", source, options, options.everyMove ? "moves" : "last", positionCollector());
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
 *   console.log(longestCapture(position).captures); // 2
 * }
 * ```
 */
export function readDraughts(
  source: Source,
  options: DraughtsOptions & StreamOptions & EveryMoveOption = {},
): AsyncIterableIterator<DraughtsPosition> {
  return read(
    "draughts",
    source,
    options,
    options.everyMove ? "moves" : "last",
    positionCollector(),
  );
}

/**
 * Streams chess games with their tags, moves and positions.
 *
 * @example
 * ```ts
 * import { readChessGames } from "@kibitz/kibitz";
 *
 * for await (const game of readChessGames('[Event "Blitz"]\n\n1. e2e4 e5 *')) {
 *   console.log(game.tags.Event, game.moves); // Blitz [ "e4", "e5" ]
 * }
 * ```
 */
export function readChessGames(
  source: Source,
  options: ChessOptions & StreamOptions = {},
): AsyncIterableIterator<Game<ChessPosition>> {
  return read("chess", source, options, "all", gameCollector<ChessPosition>());
}

/**
 * Streams draughts games with their tags, moves and positions.
 *
 * @example
 * ```ts
 * import { readDraughtsGames } from "@kibitz/kibitz";
 *
 * for await (const game of readDraughtsGames('[GameType "20"]\n1. 32-28 19-23 2-0')) {
 *   console.log(game.result, game.positions.length); // 2-0 3
 * }
 * ```
 */
export function readDraughtsGames(
  source: Source,
  options: DraughtsOptions & StreamOptions = {},
): AsyncIterableIterator<Game<DraughtsPosition>> {
  return read("draughts", source, options, "all", gameCollector<DraughtsPosition>());
}
