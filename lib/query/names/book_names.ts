// Names that compare a game with the book.
import { MAX_GAME_PLIES } from "../../base/limits.ts";
import { quoted } from "../../base/printable.ts";
import { Rereader } from "../../formats/decode/rereader.ts";
import { nameOfMove, unpackState } from "../../formats/notation/packed_state.ts";
import {
  type BookTable,
  countEveryPiece,
  endingAt,
  entryOf,
  hasMoves,
  movesFrom,
  newBook,
  recordAt,
} from "../book.ts";
import { fieldReader } from "../field_term.ts";
import { BEFORE_PLAY, isUnknownMark, ofFields, ofGame, ofPosition, type Term } from "../term.ts";
import { QueryContext } from "../context.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

/** In place of an entry: the game has fewer pieces than any position of the book. */
const OUT_OF_REACH = -1;

interface LookUp {
  readonly table: BookTable;
  /** A ply's entry in the book, which is above 0 if there is one. `entryAt` remembers it. */
  find(ply: number): number;
  entryAt(ply: number): number;
  /** Whether that ply or a later one can still have an entry. */
  viable(ply: number): boolean;
}

function lookUp(view: AnyView): LookUp {
  const { context } = view;
  const rules = view.family === "chess" ? "chess" : view.variant.name;
  const table = context.book?.tables.get(rules) ??
    { pages: [], slots: new Int32Array(0), positions: 0, fewestPieces: Infinity };
  const known = view.remembered((): number[] => []);
  const find = (ply: number): number => {
    if (table.positions === 0) {
      const game = view.family === "chess" ? rules : `${rules} draughts`;
      context.warn(`book for ${rules}`, () => `the book has no position of ${game}`);
      return OUT_OF_REACH;
    }
    const state = view.at(ply);
    return countEveryPiece(state) < table.fewestPieces ? OUT_OF_REACH : entryOf(table, state);
  };
  const entryAt = (ply: number): number => {
    const entries = known();
    entries[ply] ??= find(ply);
    return entries[ply];
  };
  const viable = (ply: number): boolean => ply <= BEFORE_PLAY || entryAt(ply) !== OUT_OF_REACH;
  return { table, find, entryAt, viable };
}

/** As `before(book_moves) and not in_book`, but it names no moves and looks back at no board. */
function leftBook(view: AnyView): Term {
  const { table, entryAt, viable } = lookUp(view);
  const term = ofPosition("boolean", (ply) => {
    const before = ply > 0 ? entryAt(ply - 1) : 0;
    return before > 0 && hasMoves(table, before) && entryAt(ply) <= 0;
  });
  return { ...term, measures: "move", viable: (ply) => viable(ply - Number(ply > 0)) };
}

function inBook(view: AnyView): Term {
  const { entryAt, viable } = lookUp(view);
  return { ...ofPosition("boolean", (ply) => entryAt(ply) > 0), viable };
}

function bookMoves(view: AnyView): Term {
  const { table, entryAt, viable } = lookUp(view);
  const names = new Map<number, string>();
  const term = ofPosition("text", (ply) => {
    const entry = entryAt(ply);
    if (entry > 0 && !names.has(entry)) {
      const moves = movesFrom(table, entry);
      names.set(entry, moves.map((move) => nameOfMove(view.at(ply), move)).join(" "));
    }
    return names.get(entry);
  });
  return { ...term, viable };
}

/** X is worked out once for each of the book's records, from its text, and then remembered. */
function ofBookRecord(view: AnyView, call: Call): Term {
  const { context } = view;
  // A query is also compiled before its book is read, to learn what its columns measure.
  const book = context.book ?? newBook({}, false);
  const { table } = lookUp(view);
  const rereader = new Rereader(book.settings);
  const inner = new QueryContext(context.observations);
  inner.lacks = { player: "belongs outside book(X)", book: "belongs outside book(X)" };
  const { term, fields } = call.operandFor(inner);
  for (const field of fields) {
    const name = field.toLowerCase();
    if (book.fields.has(name) || book.fields.has(name.replace(/[_.\s]/g, ""))) continue;
    context.warn(`book's ${field}`, () => `no record of the book has the field ${quoted(field)}`);
  }
  const values = new Map<number, ReturnType<Term["at"]>>();
  const valueOf = (address: number): ReturnType<Term["at"]> => {
    if (values.has(address)) return values.get(address);
    const { start, text, hasStart, tags, index, line, path } = recordAt(table, address);
    const record = rereader.read(unpackState(start), text, hasStart, tags);
    record.index = index;
    record.line = line;
    inner.turnTo(record);
    inner.path = path;
    const value = term.at(record.replay.plies);
    values.set(address, value instanceof Int32Array ? value.slice() : value);
    return values.get(address);
  };
  const latest = latestRecord(view);
  // It names the game so far, so a test of it is asked at the end, unless something chooses a ply.
  return ofGame(term.type, (ply) => {
    const address = latest(ply);
    return address === undefined ? undefined : valueOf(address);
  });
}

/** Gives the address of the book's record that the game has reached most recently, by a ply. */
function latestRecord(view: AnyView): (ply: number) => number | undefined {
  const { table, find } = lookUp(view);
  /** The plies so far at which a record of the book ends, and how many have been looked at. */
  const search = view.remembered(() => ({ hits: [] as [ply: number, address: number][], next: 0 }));
  return (ply) => {
    const found = search();
    for (; found.next <= ply; found.next++) {
      const entry = find(found.next);
      const address = entry > 0 ? endingAt(table, entry) : 0;
      if (address !== 0) found.hits.push([found.next, address]);
      if (entry === OUT_OF_REACH) found.next = MAX_GAME_PLIES;
    }
    return found.hits.findLast(([at]) => at <= ply)?.[1];
  };
}

/** Chess.com gives a link, which ends in the name and then some moves. */
function nameInLink(link: string): string | undefined {
  const path = /^https?:.*\/openings\/([^/?#]+)/.exec(link)?.[1];
  return path?.replace(/(?:-\d+\.|\.\.\.).*/, "").replaceAll("-", " ");
}

function openingInTags({ context }: AnyView): () => string | undefined {
  const readers = ["Opening", "ECOUrl", "ECO"].map(fieldReader);
  return () => {
    for (const read of readers) {
      const value = read(context.record);
      if (typeof value === "string" && !isUnknownMark(value)) return nameInLink(value) ?? value;
    }
  };
}

function opening(view: AnyView): Term {
  const inTags = openingInTags(view);
  if (view.context.book === undefined) return ofFields("text", view.remembered(inTags));
  const { table } = lookUp(view);
  const latest = latestRecord(view);
  const names = new Map<number, string | undefined>();
  const nameAt = (address: number): string | undefined => {
    if (!names.has(address)) {
      const { tags } = recordAt(table, address);
      names.set(address, tags.find(([tag]) => /^(?:name|opening)$/i.test(tag))?.[1]);
    }
    return names.get(address);
  };
  return ofGame(
    "text",
    view.remembered(() => {
      const address = latest(view.plies);
      return (address === undefined ? undefined : nameAt(address)) ?? inTags();
    }),
  );
}

export function openingName(): Name {
  return inBoth("opening", "its name in the book, or else in the tags", opening);
}

export const bookNames = (): Name[] =>
  [
    inBoth("in_book", "this position is in the book", inBook),
    inBoth("book_moves", "the book's moves from here, separated by spaces", bookMoves),
    inBoth("left_book", "the move left the book, which had another", leftBook),
    inBoth("book(X)", "X for the book entry that the game reached most recently", ofBookRecord),
  ].map((name) => ({ ...name, requires: "book" }));
