import { ParseError } from "../../base/errors.ts";
import { LF } from "../../base/text/ascii.ts";
import { bytesOf, lineOf } from "../../base/text/bytes.ts";
import { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { firstPly, lastPly, type Plies } from "../game/replay/plies.ts";
import { ChessFenFinder } from "../notation/chess_fen_finder.ts";
import { parseErrorOf, Topics, wordsOf } from "../record/diagnostic.ts";
import type { OpenReader } from "../record/format.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings.ts";
import { Decoder } from "./decoder.ts";

const LONGEST_FEN = 100;

/** A text that is one clean chess FEN and nothing else needs no decoder, which costs more than it. */
function readLoneFen(settings: Settings, text: string): ChessState | undefined {
  const { family, from = "fen", fenColumn, movesColumn } = settings;
  if (family !== "chess" || from !== "fen" || text.length > LONGEST_FEN) return undefined;
  if (fenColumn !== undefined || movesColumn !== undefined) return undefined;
  const bytes = lineOf(text);
  const state = new ChessState();
  const finder = new ChessFenFinder(state, settings);
  try {
    // With a limit of 0, the finder looks for a board only at the start.
    const end = finder.read(bytes, 0, 0);
    const isClean = end === text.length && bytes[end] === LF && finder.doubt() === undefined;
    return isClean ? state : undefined;
  } catch {
    // The decoder meets the same fault, and gives its place.
    return undefined;
  }
}

/** Gives each record of a text to a task, and throws the first error. */
export function decodeText(
  openReader: OpenReader,
  settings: Settings,
  text: string,
  task: Task,
  warn?: (message: string, line: number) => void,
): Decoder {
  const topics = new Topics();
  const decoder = new Decoder(openReader, settings, task, (diagnostic) => {
    if (diagnostic.isError) throw parseErrorOf(diagnostic);
    if (topics.isNew(diagnostic)) warn?.(wordsOf(diagnostic), diagnostic.line);
  });
  decoder.push(bytesOf(text));
  decoder.end();
  return decoder;
}

/**
 * The position that a text holds, or the chosen one of its game. Throws a `ParseError` unless there is
 * exactly one. `advice` says what to do about a second.
 */
export function decodeOnePosition(
  openReader: OpenReader,
  settings: Settings,
  text: string,
  advice: string,
  plies: Plies,
  warn?: (message: string, line: number) => void,
): ChessState | DraughtsState {
  let state: ChessState | DraughtsState | undefined = readLoneFen(settings, text);
  if (state) return state;
  const task: Task = {
    skipsNotes: true,
    answer({ replay, index, line }) {
      const ply = plies === "first" ? 0 : lastPly(plies, replay);
      const last = replay.at(ply);
      const place = { line, column: 1, index };
      if (firstPly(plies, replay) > ply) {
        throw new ParseError(`this game has no ply ${plies}, only ${ply}`, place);
      }
      if (state) {
        throw new ParseError(`a second position starts here; ${advice}`, place);
      }
      state = last.clone();
    },
  };
  const decoder = decodeText(openReader, settings, text, task, warn);
  if (state) return state;
  if (!decoder.closed) {
    throw new ParseError("there is no position in this text", { line: 1, column: 1 });
  }
  // On its own, the closing board is just an empty one.
  const empty = new ChessState();
  empty.resetDetails(settings.turn, settings.chess960 === true);
  return empty;
}
