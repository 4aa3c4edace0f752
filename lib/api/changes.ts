// Compares a game with its original, since a user may have changed any part of it.
import { wrongType } from "../base/arguments.ts";
import { ChessState } from "../chess/state.ts";
import { standardResult } from "../formats/game/scan/game_end.ts";
import { findTag, type Tag } from "../formats/game/write/tag_list.ts";
import { chessFen, draughtsFen, kingRunsField } from "../formats/notation/write_fen.ts";
import { type Game, startOf } from "./game.ts";
import { Original } from "./original.ts";
import { type Position, unwrap } from "./position.ts";

/** A game that was built by hand has no original. */
export function originalOf(game: Game<Position>): Original | undefined {
  const { original } = game;
  if (original === undefined || original instanceof Original) return original;
  throw wrongType("the original that a reader gave the game", original);
}

/** Tags as pairs of text, from pairs or from an object. */
export function tagPairs(tags: object | undefined): Tag[] {
  tags ??= [];
  if (typeof tags !== "object") throw wrongType("tags as an object or as pairs", tags);
  const pairs = Symbol.iterator in tags
    ? [...tags as Iterable<unknown>]
    : Object.entries(tags).filter(([, value]) => value !== undefined && value !== null);
  return pairs.map((pair) => {
    if (!Array.isArray(pair)) throw wrongType("a tag's name and value", pair);
    return [String(pair[0]), String(pair[1])];
  });
}

/** A game's tags in order. A name that was read several times stays so, unless its value is changed. */
function tagsOf(game: Game<Position>, read: readonly Tag[]): Tag[] {
  const last = new Map(read);
  const given = new Map(tagPairs(game.tags));
  const kept = read.flatMap(([name, value], at): Tag[] => {
    const now = given.get(name);
    if (now === last.get(name)) return [[name, value]];
    const isFirst = read.findIndex(([other]) => other === name) === at;
    return now !== undefined && isFirst ? [[name, now]] : [];
  });
  return [...kept, ...[...given].filter(([name]) => !last.has(name))];
}

export function isSameStart(one: Position, other: Position): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

function fenOf(position: Position): string {
  const state = unwrap(position);
  return state instanceof ChessState ? chessFen(state) : draughtsFen(state) + kingRunsField(state);
}

/**
 * A game's tags and result. The Result tag and `result` tell one fact, so where only one of them was
 * changed, the other follows it. The FEN tag tells the start, as it does when it is written.
 */
export function headOf(game: Game<Position>): { tags: Tag[]; result: string | null } {
  const start = startOf(game);
  const read = originalOf(game)?.parts;
  const tags = tagsOf(game, read?.tags ?? []);
  let result = game.result ?? null;
  if (read === undefined) return { tags, result };
  const resultTag = findTag(tags, "result");
  if (resultTag !== undefined) {
    const isTagChanged = resultTag[1] !== findTag(read.tags, "result")?.[1];
    if (!isTagChanged && result !== read.result) resultTag[1] = result ?? "*";
    if (isTagChanged && result === read.result) {
      result = standardResult(resultTag[1]) === undefined ? "*" : resultTag[1];
    }
  }
  const fenTag = findTag(tags, "fen");
  const isAsRead = fenTag?.[1] === findTag(read.tags, "fen")?.[1] && isSameStart(start, read.start);
  if (fenTag !== undefined && !isAsRead) fenTag[1] = fenOf(start);
  return { tags, result };
}

/** The game's original, if the game still has the same start and moves. */
export function originalOfMoves(game: Game<Position>): Original | undefined {
  const start = startOf(game);
  const original = originalOf(game);
  if (original === undefined || !isSameStart(start, original.parts.start)) return undefined;
  const { moves } = original.parts;
  const isSame = moves.length === game.moves.length &&
    moves.every((move, at) => move === game.moves[at]);
  return isSame ? original : undefined;
}

/** The game's original, if it has just the game's tags, start, moves and result. */
export function originalOfWhole(game: Game<Position>): Original | undefined {
  const original = originalOfMoves(game);
  if (original === undefined || game.result !== original.parts.result) return undefined;
  const { tags } = original.parts;
  const names = Object.keys(game.tags ?? {});
  const isSame = names.length === tags.length &&
    tags.every(([name, value], at) => name === names[at] && value === game.tags[name]);
  return isSame ? original : undefined;
}
