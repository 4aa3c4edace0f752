// Games that users may keep, copy and change.
import { wrongType } from "../base/arguments.ts";
import { RuleError } from "../base/errors.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { GameFault } from "../base/text/fault.ts";
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { Rereader } from "../formats/decode/rereader.ts";
import { standardResult } from "../formats/game/scan/game_end.ts";
import type { Variation } from "../formats/game/tree/tree.ts";
import { treeOf } from "../formats/game/tree/whole_game.ts";
import type { Tag } from "../formats/game/write/tag_list.ts";
import { writeMovetext } from "../formats/game/write/write_game.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { tagsOfLine } from "../formats/record/summary.ts";
import type { Task } from "../formats/record/task.ts";
import type { Settings } from "../formats/settings.ts";
import { Original } from "./original.ts";
import { isPosition, type Position, unwrap, wrap } from "./position.ts";

/** A game's main line. A diagram or a FEN reads as a game with no moves. A copy may differ in any part. */
export interface Game<Of extends Position> {
  /** Its number in the input, from 1. */
  readonly index: number;
  /** The line where it starts. */
  readonly line: number;
  /** Its tags by name, with the columns, keys or EPD operations that came with it. */
  readonly tags: Readonly<Record<string, string>>;
  /** Its moves in SAN or PDN notation, as Kibitz writes them. A null move is `"--"`. */
  readonly moves: readonly string[];
  /** The first position, and the one after each move. Functions read only the first, and play `moves` from it. */
  readonly positions: readonly Of[];
  /** The result that ends the moves, such as `"1-0"` or `"*"`, if there is one. */
  readonly result: string | null;
  /** The game as it was read, which holds its notes. `gameTree` shows them, and JSON leaves this out. */
  readonly original?: object;
}

export function gamesTask<Of extends Position>(
  settings: Settings,
  keep: (game: Game<Of>) => void,
): Task {
  const rereader = new Rereader(settings);
  const gameOf = (record: InputRecord): Game<Of> => {
    const { index, line, replay, game } = record;
    const moves: string[] = [];
    const positions = [wrap<Of>(replay.at(0).clone())];
    const tags = tagsOfLine(record);
    for (let ply = 1; ply <= replay.plies; ply++) {
      moves.push(replay.moveName(ply));
      positions.push(wrap(replay.at(ply).clone()));
    }
    const [start] = positions;
    const result = replay.variation === 0 ? game?.result ?? null : null;
    // A variation that is taken as a game has no text of its own, so one is written for it.
    const text = game && settings.variations
      ? movetextOf(unwrap(start), treeOf(record.gameReplay, () => {}), result)
      : game?.copyOfText();
    const hasOuterStart = !game || settings.variations || record.gameReplay.hasOuterStart;
    const parts = {
      tags,
      start,
      moves: moves.slice(),
      positions: positions.slice(),
      result,
      text,
      hasOuterStart,
    };
    const original = new Original(parts, rereader);
    return { index, line, tags: Object.fromEntries(tags), moves, positions, result, original };
  };
  const keepLine = (record: InputRecord): boolean => {
    keep(gameOf(record));
    return false;
  };
  return {
    answer: (record) => void record.replay.someLine(() => keepLine(record)),
    skipsNotes: true,
  };
}

function movetextOf(
  start: ChessState | DraughtsState,
  line: Variation,
  result: string | null,
): Uint8Array {
  const out = new ByteBuffer(256);
  writeMovetext(start, line, standardResult(result) ?? "*", out);
  return out.release();
}

export function startOf<Of extends Position>(game: Game<Of>): Of {
  if (Array.isArray(game?.moves) && isPosition(game.positions?.[0])) return game.positions[0];
  throw wrongType("a game with its positions, or a tree whose start is a position", game);
}

const plainRereader = /* @__PURE__ */ new Rereader({});

/** The record is lent until the next call. */
export function recordOfPosition(position: Position): InputRecord {
  return plainRereader.read(unwrap(position), undefined, true, []);
}

/** The record of a line whose moves have their standard names. It is lent until the next call. */
export function recordOfLine(
  start: ChessState | DraughtsState,
  line: Variation,
  result: string | null,
  tags: readonly Tag[],
): InputRecord {
  const record = plainRereader.read(start, movetextOf(start, line, null), true, tags);
  // The result is set apart from the text, which cannot end in one such as "1/2-0".
  if (record.game) record.game.result = result;
  return record;
}

/** Runs what plays a record's moves, and gives a fault in them the module's class of error. */
export function playing<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof GameFault ? new RuleError(error.message) : error;
  }
}
