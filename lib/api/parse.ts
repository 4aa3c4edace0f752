import { ParseError } from "../board/errors.ts";
import { ChessState } from "../chess/state.ts";
import { ALL_READERS } from "../formats/all_readers.ts";
import { bytesOf } from "../formats/bytes.ts";
import { Decoder } from "../formats/decoder.ts";
import type { GameName } from "../formats/options.ts";
import { type ChessPosition, wrapChess } from "./chess_position.ts";
import { type Position, positionCollector } from "./collectors.ts";
import type { DraughtsPosition } from "./draughts_position.ts";
import { type ChessOptions, decodeOptions, type DraughtsOptions } from "./options.ts";

function parseOne<Of extends Position>(
  game: GameName,
  text: string,
  options: ChessOptions | DraughtsOptions,
): Of {
  if (typeof text !== "string") throw new TypeError("expected a string");
  const positions: Of[] = [];
  const settings = decodeOptions(game, options, "last");
  const { chess, draughts } = positionCollector<Of>()((position) => positions.push(position));
  const decoder = new Decoder(ALL_READERS, settings, {
    chess,
    draughts,
    endRecord({ index, line }) {
      if (index === 1) return;
      const reader = game === "chess" ? "readChess" : "readDraughts";
      throw new ParseError(`a second position starts here; ${reader} reads many`, {
        line,
        column: 1,
        index,
      });
    },
    error(error) {
      throw error;
    },
    warning: (message, line) => options.onWarning?.(message, line),
  });
  decoder.push(bytesOf(text));
  decoder.end();
  if (positions.length > 0) return positions[0];
  if (!decoder.closed) {
    throw new ParseError("there is no position in this text", { line: 1, column: 1 });
  }
  // On its own, the closing board is just an empty one.
  const empty = new ChessState();
  empty.resetDetails(settings.turn, settings.chess960 === true);
  return wrapChess(empty) as Of;
}

/**
 * Reads one chess position from a diagram, a FEN, `"startpos"`, or the end of a game in PGN.
 * Throws a `ParseError` if the text is broken, or holds no position or several.
 *
 * @example
 * ```ts
 * import { parseChess } from "@kibitz/kibitz";
 *
 * parseChess("k7/8/8/8/8/8/8/R6K b - - 0 1");
 * parseChess("1. f3 e5 2. g4 Qh4#");
 * ```
 */
export function parseChess(text: string, options: ChessOptions = {}): ChessPosition {
  return parseOne("chess", text, options);
}

/**
 * Reads one draughts position from a diagram, a PDN FEN, `"startpos"`, or the end of a game in PDN.
 * Throws a `ParseError` if the text is broken, or holds no position or several.
 *
 * @example
 * ```ts
 * import { parseDraughts } from "@kibitz/kibitz";
 *
 * parseDraughts("W:W31-50:B1-20", { rules: "international" });
 * ```
 */
export function parseDraughts(text: string, options: DraughtsOptions = {}): DraughtsPosition {
  return parseOne("draughts", text, options);
}
