// Games that users may keep, and the way back from one to its record.
import { wrongType } from "../base/arguments.ts";
import { RuleError } from "../base/errors.ts";
import type { ChessState } from "../chess/state.ts";
import { Rereader } from "../formats/decode/rereader.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { standardResult } from "../formats/game/scan/game_end.ts";
import type { Variation } from "../formats/game/tree/tree.ts";
import { treeOf } from "../formats/game/tree/whole_game.ts";
import type { Tag } from "../formats/game/write/tag_list.ts";
import { writeMovetext } from "../formats/game/write/write_game.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { tagsOfLine } from "../formats/record/summary.ts";
import type { Task } from "../formats/record/task.ts";
import { MODULE_TERMS, type Settings } from "../formats/settings.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { bytesOf } from "../base/text/bytes.ts";
import { GameFault } from "../base/text/fault.ts";
import { isPosition, type Position, unwrap, wrap } from "./position.ts";

/** A game's main line. A diagram or a FEN reads as a game with no moves. */
export interface Game<Of extends Position> {
  /** Its number in the input, from 1. */
  readonly index: number;
  /** The line where it starts. */
  readonly line: number;
  /** Its tags by name, with the columns, keys or EPD operations that came with it. */
  readonly tags: Readonly<Record<string, string>>;
  /** Its moves in SAN or PDN notation, as Kibitz writes them. A null move is `"--"`. */
  readonly moves: readonly string[];
  /** The first position, and the one after each move. */
  readonly positions: readonly Of[];
  /** The result that ends the moves, such as `"1-0"` or `"*"`, if there is one. */
  readonly result: string | null;
}

/** A game's text, kept so that its notes can be read when somebody asks for them. */
interface Origin {
  readonly rereader: Rereader;
  readonly bytes: Uint8Array;
  readonly start: Position;
  readonly hasStart: boolean;
  readonly tags: readonly Tag[];
}

/** By a game's list of moves, which a copy with other tags still shares. */
const origins = new WeakMap<readonly string[], Origin>();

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
    const isMain = replay.variation === 0;
    if (game) {
      origins.set(moves, {
        rereader,
        bytes: settings.variations
          ? movetextOf(
            unwrap(positions[0]),
            treeOf(record.gameReplay, () => {}),
            isMain ? game.result : null,
          )
          : game.copyOfText(),
        start: positions[0],
        hasStart: settings.variations || record.gameReplay.hasOuterStart,
        tags,
      });
    }
    return {
      index,
      line,
      tags: Object.fromEntries(tags),
      moves,
      positions,
      result: isMain ? game?.result ?? null : null,
    };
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

function originOf(game: Game<Position>): Origin | undefined {
  const start = startOf(game);
  const origin = origins.get(game.moves);
  return origin?.start === start ? origin : undefined;
}

/** A game's tags in order. Where a name came several times, `tags` has only its last value. */
export function tagsOf(game: Game<Position>): Tag[] {
  const read = originOf(game)?.tags ?? [];
  const last = new Map(read);
  const given = new Map(Object.entries(game.tags ?? {}));
  const kept = read.flatMap(([name, value], at): Tag[] => {
    const now = given.get(name);
    if (now === last.get(name)) return [[name, value]];
    const isFirst = read.findIndex(([other]) => other === name) === at;
    return now !== undefined && isFirst ? [[name, now]] : [];
  });
  return [...kept, ...[...given].filter(([name]) => !last.has(name))];
}

const plainRereader = /* @__PURE__ */ new Rereader({ terms: MODULE_TERMS });

/** A result that can stand behind bare moves, where "0-0" would be castling. */
function endingOf(result: string | null): string {
  const standard = standardResult(result) ?? "*";
  return standard === "0-0" ? "*" : standard;
}

/** The record is lent until the next call. */
export function recordOf(subject: Position | Game<Position>): InputRecord {
  const isGame = !isPosition(subject);
  const start = unwrap(isGame ? startOf(subject) : subject);
  const origin = isGame ? originOf(subject) : undefined;
  const tags = isGame ? tagsOf(subject) : [];
  const bytes = !isGame ? undefined : origin?.bytes ??
    bytesOf(`${subject.moves.join(" ")} ${endingOf(subject.result)}`);
  const record = (origin?.rereader ?? plainRereader).read(
    start,
    bytes,
    origin?.hasStart ?? true,
    tags,
  );
  record.index = isGame ? subject.index : 1;
  record.line = isGame ? subject.line : 1;
  return record;
}

/** The record of a line whose moves have their standard names. It is lent until the next call. */
export function recordOfLine(
  start: ChessState | DraughtsState,
  line: Variation,
  result: string | null,
  tags: readonly Tag[],
): InputRecord {
  const record = plainRereader.read(start, movetextOf(start, line, result), true, tags);
  record.index = 1;
  record.line = 1;
  return record;
}

/** Runs what plays a record's moves. A move of a game that was built by hand may be illegal. */
export function playing<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof GameFault ? new RuleError(error.message) : error;
  }
}
