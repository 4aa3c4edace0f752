// The readers, for `pipeThrough`. Each pulls from its reader: a transformer's error would throw away
// what was read before it.
import type { Source } from "../run/source.ts";
import type { ChessPosition } from "./chess_position.ts";
import type { DraughtsPosition } from "./draughts_position.ts";
import type { Game } from "./game.ts";
import type { ChessOptions, DraughtsOptions, EveryMoveOption, StreamOptions } from "./options.ts";
import { readChess, readChessGames, readDraughts, readDraughtsGames } from "./read.ts";

function piped<Item>(
  read: (source: Source) => AsyncIterable<Item>,
): TransformStream<Uint8Array | string, Item> {
  const { readable, writable } = new TransformStream<Uint8Array | string, Uint8Array | string>();
  return { writable, readable: ReadableStream.from(read(readable)) };
}

/**
 * Turns bytes or text into chess positions, as `readChess` does.
 *
 * @example
 * ```ts
 * import { ChessPositionStream } from "@kibitz/kibitz";
 *
 * const source = new Blob(["startpos"]).stream();
 * const positions = source.pipeThrough(new ChessPositionStream());
 * for await (const position of positions) {
 *   position.turn; // "white"
 * }
 * ```
 */
export class ChessPositionStream implements TransformStream<Uint8Array | string, ChessPosition> {
  /** Gives the chess positions. */
  readonly readable: ReadableStream<ChessPosition>;
  /** Takes the input. */
  readonly writable: WritableStream<Uint8Array | string>;

  /** Takes the options of `readChess`. */
  constructor(options: ChessOptions & StreamOptions & EveryMoveOption = {}) {
    const { readable, writable } = piped((source) => readChess(source, options));
    this.readable = readable;
    this.writable = writable;
  }
}

/**
 * Turns bytes or text into draughts positions, as `readDraughts` does.
 *
 * @example
 * ```ts
 * import { DraughtsPositionStream } from "@kibitz/kibitz";
 *
 * const source = new Blob(["W:W22:B18"]).stream();
 * const positions = source.pipeThrough(new DraughtsPositionStream({ rules: "english" }));
 * for await (const position of positions) {
 *   position.pieceAt("18")?.color; // "black"
 * }
 * ```
 */
export class DraughtsPositionStream
  implements TransformStream<Uint8Array | string, DraughtsPosition> {
  /** Gives the draughts positions. */
  readonly readable: ReadableStream<DraughtsPosition>;
  /** Takes the input. */
  readonly writable: WritableStream<Uint8Array | string>;

  /** Takes the options of `readDraughts`. */
  constructor(options: DraughtsOptions & StreamOptions & EveryMoveOption = {}) {
    const { readable, writable } = piped((source) => readDraughts(source, options));
    this.readable = readable;
    this.writable = writable;
  }
}

/**
 * Turns bytes or text into chess games, as `readChessGames` does.
 *
 * @example
 * ```ts
 * import { ChessGameStream } from "@kibitz/kibitz";
 *
 * const source = new Blob(["1. e4 *"]).stream();
 * const games = source.pipeThrough(new ChessGameStream());
 * for await (const game of games) {
 *   game.moves; // ["e4"]
 * }
 * ```
 */
export class ChessGameStream implements TransformStream<Uint8Array | string, Game<ChessPosition>> {
  /** Gives the chess games. */
  readonly readable: ReadableStream<Game<ChessPosition>>;
  /** Takes the input. */
  readonly writable: WritableStream<Uint8Array | string>;

  /** Takes the options of `readChessGames`. */
  constructor(options: ChessOptions & StreamOptions = {}) {
    const { readable, writable } = piped((source) => readChessGames(source, options));
    this.readable = readable;
    this.writable = writable;
  }
}

/**
 * Turns bytes or text into draughts games, as `readDraughtsGames` does.
 *
 * @example
 * ```ts
 * import { DraughtsGameStream } from "@kibitz/kibitz";
 *
 * const source = new Blob(["1. 11-15 *"]).stream();
 * const games = source.pipeThrough(new DraughtsGameStream({ rules: "english" }));
 * for await (const game of games) {
 *   game.moves; // ["11-15"]
 * }
 * ```
 */
export class DraughtsGameStream
  implements TransformStream<Uint8Array | string, Game<DraughtsPosition>> {
  /** Gives the draughts games. */
  readonly readable: ReadableStream<Game<DraughtsPosition>>;
  /** Takes the input. */
  readonly writable: WritableStream<Uint8Array | string>;

  /** Takes the options of `readDraughtsGames`. */
  constructor(options: DraughtsOptions & StreamOptions = {}) {
    const { readable, writable } = piped((source) => readDraughtsGames(source, options));
    this.readable = readable;
    this.writable = writable;
  }
}
