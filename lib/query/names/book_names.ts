// Names that compare a game with the book.
import { MAX_GAME_PLIES } from "../../base/limits.ts";
import { quoted } from "../../base/printable.ts";
import { Rereader } from "../../decode/rereader.ts";
import { nameOfMove, unpackState } from "../../notation/packed_state.ts";
import { type BookRecord, type BookTable, countAllPieces, entryOf } from "../book.ts";
import { BEFORE_PLAY, ofPosition, type Term } from "../term.ts";
import { type AnyView, QueryContext } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

/** In place of an entry: the game has fewer pieces than any position of the book. */
const OUT_OF_REACH = -2;

interface LookUp {
  readonly table: BookTable | undefined;
  /** A ply's entry in the book, or below 0. `entryAt` remembers it for the record. */
  find(ply: number): number;
  entryAt(ply: number): number;
  /** Whether that ply or a later one can still have an entry. */
  viable(ply: number): boolean;
}

function lookUp(view: AnyView): LookUp {
  const { context } = view, rules = view.family === "chess" ? "chess" : view.variant.name;
  const table = context.book!.tables.get(rules), known = view.remembered((): number[] => []);
  const find = (ply: number): number => {
    if (table === undefined) {
      context.warn(
        `book for ${rules}`,
        () => `the book has no position of ${rules}${view.family === "chess" ? "" : " draughts"}`,
      );
      return OUT_OF_REACH;
    }
    const state = view.at(ply);
    return countAllPieces(state) < table.fewestPieces ? OUT_OF_REACH : entryOf(table, state);
  };
  const entryAt = (ply: number): number => known()[ply] ??= find(ply);
  return {
    table,
    find,
    entryAt,
    viable: (ply) => ply <= BEFORE_PLAY || entryAt(ply) !== OUT_OF_REACH,
  };
}

/** As `before(book_moves) and not in_book`, but it names no moves and looks back at no board. */
function leftBook(view: AnyView): Term {
  const { table, entryAt, viable } = lookUp(view);
  const term = ofPosition("boolean", (ply) => {
    const before = ply > 0 ? entryAt(ply - 1) : -1;
    return before >= 0 && table!.moves[before].length > 0 && entryAt(ply) < 0;
  });
  return { ...term, viable: (ply) => viable(ply - Number(ply > 0)) };
}

function inBook(view: AnyView): Term {
  const { entryAt, viable } = lookUp(view);
  return { ...ofPosition("boolean", (ply) => entryAt(ply) >= 0), viable };
}

function bookMoves(view: AnyView): Term {
  const { table, entryAt, viable } = lookUp(view), names = new Map<number, string>();
  const term = ofPosition("text", (ply) => {
    const entry = entryAt(ply);
    if (entry >= 0 && !names.has(entry)) {
      names.set(entry, table!.moves[entry].map((move) => nameOfMove(view.at(ply), move)).join(" "));
    }
    return names.get(entry);
  });
  return { ...term, viable };
}

/** X is worked out once for each of the book's records, from its text, and then remembered. */
function ofBookRecord(view: AnyView, call: Call): Term {
  const { table, find } = lookUp(view), book = view.context.book!;
  const other = new QueryContext(view.context.observations), rereader = new Rereader(book.settings);
  other.lacks = { player: "belongs outside book(X)", book: "belongs outside book(X)" };
  const { term, fields } = call.operandFor(other),
    values = new Map<BookRecord, ReturnType<Term["at"]>>();
  for (const field of fields) {
    if (
      book.fields.has(field.toLowerCase()) ||
      book.fields.has(field.toLowerCase().replace(/[_.\s]/g, ""))
    ) continue;
    view.context.warn(
      `book's ${field}`,
      () => `no record of the book has the field ${quoted(field)}`,
    );
  }
  const valueOf = (kept: BookRecord): ReturnType<Term["at"]> => {
    if (values.has(kept)) return values.get(kept);
    other.turnTo(
      Object.assign(rereader.read(unpackState(kept.start), kept.text, kept.hasStart, kept.tags), {
        index: kept.index,
        line: kept.line,
      }),
    );
    other.path = kept.path;
    const value = term.at(other.record.replay.plies);
    return values.set(kept, value instanceof Int32Array ? value.slice() : value).get(kept);
  };
  /** The plies so far at which a record of the book ends, and how many have been looked at. */
  const search = view.remembered(() => ({
    hits: [] as [ply: number, kept: BookRecord][],
    next: 0,
  }));
  return ofPosition(term.type, (ply) => {
    const found = search();
    for (; found.next <= ply; found.next++) {
      const entry = find(found.next), kept = entry < 0 ? undefined : table!.endings.get(entry);
      if (kept) found.hits.push([found.next, kept]);
      if (entry === OUT_OF_REACH) found.next = MAX_GAME_PLIES;
    }
    const latest = found.hits.findLast(([at]) => at <= ply);
    return latest && valueOf(latest[1]);
  });
}

export const BOOK_NAMES: readonly Name[] = [
  inBoth("in_book", "this position is in the book", inBook),
  inBoth("book_moves", "the book's moves from here, separated by spaces", bookMoves),
  inBoth(
    "left_book",
    "the move left the book, which had another",
    leftBook,
  ),
  inBoth(
    "book(X)",
    "X for the book entry that the game reached most recently",
    ofBookRecord,
  ),
].map((name) => ({ ...name, requires: "book" }));
