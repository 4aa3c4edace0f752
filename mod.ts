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

export { parseChess, parseChessGame, parseDraughts, parseDraughtsGame } from "./lib/api/parse.ts";
export { parseFen } from "./lib/api/fen.ts";
export { readChess, readChessGames, readDraughts, readDraughtsGames } from "./lib/api/read.ts";
export {
  ChessGameStream,
  ChessPositionStream,
  DraughtsGameStream,
  DraughtsPositionStream,
} from "./lib/api/transform_streams.ts";
export { attackers, detectCheck, detectStatus, pins } from "./lib/api/chess.ts";
export { DRAUGHTS_RULES, longestCapture } from "./lib/api/draughts.ts";
export { divide, legalMoves, parseMove, perft, play } from "./lib/api/moves.ts";
export { formatPdn, formatPgn } from "./lib/api/format_game.ts";
export { gameTree, outcome, walk } from "./lib/api/tree.ts";
export { compileQuery } from "./lib/api/query.ts";
export { buildIndex, merge, table, tally } from "./lib/api/jobs.ts";
export { annotate, puzzles } from "./lib/api/annotate.ts";
export { findCombination, findWin, solveEndgame } from "./lib/api/solve.ts";
export { formatFen, positionKey, renderSheet, renderSvg, renderText } from "./lib/api/write.ts";
export { renderChart } from "./lib/api/chart.ts";
export { generateTests, judge, validateInput } from "./lib/api/contest.ts";
export { ChessPosition } from "./lib/api/chess_position.ts";
export { DraughtsPosition } from "./lib/api/draughts_position.ts";
export { LimitError, ParseError, QueryError, RuleError } from "./lib/base/errors.ts";

export type { AnnotateOptions, Engine, PuzzlesOptions } from "./lib/api/annotate.ts";
export type { MergeOptions, SelectOptions, TableOptions } from "./lib/api/jobs.ts";
export type { Check, Pin } from "./lib/api/chess.ts";
export type { ContestTest, GenerateOptions, JudgeOptions, Violation } from "./lib/api/contest.ts";
export type { DraughtsRules } from "./lib/api/draughts.ts";
export type { FenOptions } from "./lib/api/fen.ts";
export type { Game } from "./lib/api/game.ts";
export type { MoveOf, MoveRequest } from "./lib/api/moves.ts";
export type {
  ChessOptions,
  ColumnOptions,
  DraughtsOptions,
  EveryMoveOption,
  StreamOptions,
} from "./lib/api/options.ts";
export type { Position } from "./lib/api/position.ts";
export type { Piece, PositionJson } from "./lib/api/position_data.ts";
export type { Query, QueryOptions } from "./lib/api/query.ts";
export type { SolveOptions } from "./lib/api/solve.ts";
export type { WriteOptions } from "./lib/api/format_game.ts";
export type { GameTree, TreeStep } from "./lib/api/tree.ts";
export type { RenderOptions, SheetItem, TextOptions } from "./lib/api/write.ts";
export type { Color } from "./lib/base/color.ts";
export type { Location } from "./lib/base/errors.ts";
export type { ChessRole } from "./lib/chess/piece.ts";
export type { ChessStatus } from "./lib/chess/status.ts";
export type { ChessMove } from "./lib/chess/write_move.ts";
export type { Verdict } from "./lib/contest/attempt.ts";
export type { Judgement } from "./lib/contest/judge.ts";
export type { ProblemName } from "./lib/contest/problems.ts";
export type { Capture } from "./lib/draughts/longest_capture.ts";
export type { DraughtsRulesName } from "./lib/draughts/rule_sets.ts";
export type { DraughtsMove, DraughtsRole } from "./lib/draughts/write_move.ts";
export type { ChessRulesName } from "./lib/formats/game/replay/chess_variants.ts";
export type { Outcome } from "./lib/formats/game/replay/outcome.ts";
export type { NoteKind, Notes, TreeMove, Variation } from "./lib/formats/game/tree/tree.ts";
export type { QueryValue } from "./lib/query/program.ts";
export type { SceneOptions } from "./lib/render/scene.ts";
export type { Combination, Refutation } from "./lib/solve/combination.ts";
export type { Branch } from "./lib/solve/divide.ts";
export type { Endgame, EndgameVerdict } from "./lib/solve/endgame.ts";
export type { ForcedWin } from "./lib/solve/forced_win.ts";
export type { Source } from "./lib/run/source.ts";
