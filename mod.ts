/**
 * Kibitz reads chess and draughts positions, and says what is going on in them.
 *
 * `parseChess` and `parseDraughts` read one position from text, and `readChess` and `readDraughts`
 * stream many. Positions never change, and every function on them is pure.
 *
 * @example
 * ```ts
 * import { detectCheck, longestCapture, parseChess, parseDraughts } from "@kibitz/kibitz";
 *
 * detectCheck(parseChess("k7/8/8/8/8/8/8/R6K")); // { check: "black", checkers: ["a1"] }
 * longestCapture(parseDraughts("W:W22:B18,11", { rules: "english" })).captures; // 2
 * ```
 *
 * @module
 */

export { parseChess, parseDraughts } from "./lib/api/parse.ts";
export { readChess, readChessGames, readDraughts, readDraughtsGames } from "./lib/api/read.ts";
export { attackers, detectCheck, detectStatus, pins } from "./lib/api/chess.ts";
export { DRAUGHTS_RULES, longestCapture } from "./lib/api/draughts.ts";
export { legalMoves, parseMove, perft, play } from "./lib/api/moves.ts";
export { formatFen, renderSvg, renderText } from "./lib/api/write.ts";
export { ChessPosition } from "./lib/api/chess_position.ts";
export { DraughtsPosition } from "./lib/api/draughts_position.ts";
export { LimitError, ParseError, RuleError } from "./lib/board/errors.ts";

export type { Check, Pin } from "./lib/api/chess.ts";
export type { Game, Position } from "./lib/api/collectors.ts";
export type { DraughtsRules } from "./lib/api/draughts.ts";
export type { DraughtsRole } from "./lib/api/draughts_position.ts";
export type { MoveOf } from "./lib/api/moves.ts";
export type {
  ChessOptions,
  DraughtsOptions,
  EveryMoveOption,
  StreamOptions,
} from "./lib/api/options.ts";
export type { Piece, PositionJson } from "./lib/api/position_data.ts";
export type { RenderOptions, TextOptions } from "./lib/api/write.ts";
export type { Color } from "./lib/board/color.ts";
export type { Location } from "./lib/board/errors.ts";
export type { ChessRole } from "./lib/chess/piece.ts";
export type { ChessStatus } from "./lib/chess/status.ts";
export type { ChessMove } from "./lib/chess/write_move.ts";
export type { Capture } from "./lib/draughts/longest_capture.ts";
export type { DraughtsRulesName } from "./lib/draughts/rule_sets.ts";
export type { DraughtsMove } from "./lib/draughts/write_move.ts";
export type { ChessRulesName } from "./lib/formats/options.ts";
export type { Source } from "./lib/streams/source.ts";
