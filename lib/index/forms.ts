// The forms of a query that an index can speed up. A name that is not listed here is simply left to
// the ordinary evaluator, so a new name needs no entry.
import { COLORS } from "../base/color.ts";
import type { NameSyntax } from "../query/compiler.ts";
import { spellingsOf } from "../query/field_term.ts";
import { motifs } from "../query/names/motifs.ts";
import { namesSpelled } from "../query/names/table.ts";
import { type Definition, operandsOf, parseQuery, type Syntax } from "../query/parser.ts";
import { ENDING, PLY_COUNT } from "./layout.ts";

/** What is known of a test before a game is played: where, among its positions, the test holds. */
export const NOWHERE = 0;
export const PERHAPS = 1;
export const SOMEWHERE = 2;
export const EVERYWHERE = 3;

/** How tests are put together. "elsewhere" asks one of another position, as `before` does. */
type Joint = "and" | "or" | "not" | "ever" | "elsewhere";

export type Form =
  /** A test of a game's tags, result or length. */
  | { readonly kind: "tags"; readonly syntax: Syntax }
  /** `position`, `pattern` or `material`. */
  | { readonly kind: "position"; readonly syntax: NameSyntax; readonly isSwapped: boolean }
  /** A test that needs the board, and never gives a warning. */
  | { readonly kind: "board" }
  | { readonly kind: Joint; readonly parts: readonly Form[] };

const RESULT_COLUMNS = ["result", ENDING, "gametype"];
const DATE_COLUMNS = ["date", "utcdate"];

function ratingColumns(side: number): string[] {
  return [`${COLORS[side]}elo`, `${COLORS[side]}rating`];
}

/** The names that rest on stored columns alone, each with those columns for the player's side. */
const TAG_NAMES: Readonly<Record<string, (side: number) => readonly string[]>> = {
  plies: () => [PLY_COUNT],
  result: () => RESULT_COLUMNS,
  winner: () => RESULT_COLUMNS,
  score: () => RESULT_COLUMNS,
  date: () => DATE_COLUMNS,
  month: () => DATE_COLUMNS,
  year: () => DATE_COLUMNS,
  weekday: () => DATE_COLUMNS,
  opening: () => ["opening", "ecourl", "eco"],
  color: () => [],
  player: (side) => [COLORS[side]],
  opponent: (side) => [COLORS[side ^ 1]],
  rating: ratingColumns,
  opponent_rating: (side) => ratingColumns(side ^ 1),
};

/** The names whose value follows from their operands. */
const VALUE_NAMES = /* @__PURE__ */ "true false known if abs floor round text extract hash each"
  .split(" ");
const AGGREGATES = /* @__PURE__ */ "sum avg median min max count games".split(" ");
const POSITION_NAMES = /* @__PURE__ */ "position pattern material".split(" ");
const ELSEWHERE_NAMES = /* @__PURE__ */ "before after at_end".split(" ");
const BOARD_NAMES = /* @__PURE__ */ (
  "ply move_number turn balance material check checks mate stalemate insufficient white black empty " +
  "us them kings queens rooks bishops knights pawns men light dark checkers pinned hanging passed " +
  "isolated doubled attacks attackers around count file rank played from to piece taken promotion " +
  "captured castling en_passant mine"
).split(" ");
const PIECE_OR_SQUARE = /^[KQRBNPkqrbnp]?(?:[a-h][1-8])?$/;

/** An expression with each definition and motif replaced by its body. */
export function writtenOut(syntax: Syntax, definitions: readonly Definition[]): Syntax {
  if (syntax.kind !== "name" && syntax.kind !== "operator") return syntax;
  if (syntax.operands !== undefined) {
    return { ...syntax, operands: syntax.operands.map((part) => writtenOut(part, definitions)) };
  }
  const defined = definitions.findLastIndex(({ name }) => name === syntax.value);
  if (defined >= 0) return writtenOut(definitions[defined].body, definitions.slice(0, defined));
  const motif = motifs().find(({ name }) => name === syntax.value);
  return motif ? writtenOut(parseQuery(motif.text, false).columns[0].body, []) : syntax;
}

/** The fields that an expression names, as they are written. */
export function fieldsIn(syntax: Syntax): string[] {
  return syntax.kind === "field" ? [syntax.value] : operandsOf(syntax).flatMap(fieldsIn);
}

/** The columns that a field may be found in. */
export function columnsOfField(written: string): string[] {
  return spellingsOf(written).map(({ lowerCase }) => lowerCase);
}

/**
 * The fields and tag names that decide an expression's value, if nothing else has a part in it.
 * `functions` are the names that may stand around them.
 */
function tagsIn(syntax: Syntax, functions: readonly string[]): Syntax[] | undefined {
  if (syntax.kind === "squares") return undefined;
  if (syntax.kind === "field") return [syntax];
  if (syntax.kind === "name" && Object.hasOwn(TAG_NAMES, syntax.value)) return [syntax];
  if (syntax.kind === "name" && !functions.includes(syntax.value)) return undefined;
  const parts = operandsOf(syntax).map((operand) => tagsIn(operand, functions));
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** The same for a column of `tally`. */
export function tagsInColumn(syntax: Syntax): Syntax[] | undefined {
  return tagsIn(syntax, [...VALUE_NAMES, ...AGGREGATES]);
}

/** The stored columns that an expression of tags reads, for a player on one side. */
export function columnsOf(syntax: Syntax, side: number): string[] {
  if (syntax.kind === "field") return columnsOfField(syntax.value);
  const isTagName = syntax.kind === "name" && Object.hasOwn(TAG_NAMES, syntax.value);
  if (isTagName) return [...TAG_NAMES[syntax.value](side)];
  return operandsOf(syntax).flatMap((operand) => columnsOf(operand, side));
}

export function dependsOnPlayer(syntax: Syntax): boolean {
  const rows = syntax.kind === "name" ? namesSpelled(syntax.value) : [];
  return rows.some(({ requires }) => requires === "player") ||
    operandsOf(syntax).some(dependsOnPlayer);
}

function readsOnlyTheBoard(syntax: Syntax): boolean {
  if (syntax.kind === "field") return false;
  const lists = [BOARD_NAMES, VALUE_NAMES, POSITION_NAMES, ELSEWHERE_NAMES];
  const isListed = (name: string): boolean =>
    lists.some((list) => list.includes(name)) || PIECE_OR_SQUARE.test(name);
  if (syntax.kind === "name" && !isListed(syntax.value)) return false;
  return operandsOf(syntax).every(readsOnlyTheBoard);
}

function joined(
  kind: Joint,
  parts: (Form | undefined)[],
): Form | undefined {
  return parts.every((part) => part !== undefined) ? { kind, parts } : undefined;
}

/** A test's form, if all of it is listed. Its definitions must have been written out. */
export function formOfTest(syntax: Syntax, isSwapped: boolean = false): Form | undefined {
  const operands = operandsOf(syntax);
  const parts = (swap: boolean = isSwapped): (Form | undefined)[] =>
    operands.map((operand) => formOfTest(operand, swap));
  if (syntax.kind === "operator") {
    const sign = syntax.value;
    if (sign === "and" || sign === "or" || sign === "not") return joined(sign, parts());
  } else if (syntax.kind === "name" && operands.length > 0) {
    const name = syntax.value;
    if (POSITION_NAMES.includes(name)) return { kind: "position", syntax, isSwapped };
    if (name === "either") return joined("or", [...parts(), ...parts(!isSwapped)]);
    if (name === "ever") return joined("ever", parts());
    if (ELSEWHERE_NAMES.includes(name)) return joined("elsewhere", parts());
  }
  // With the colours swapped, a field stands for another one.
  if (!isSwapped && tagsIn(syntax, VALUE_NAMES)) return { kind: "tags", syntax };
  return readsOnlyTheBoard(syntax) ? { kind: "board" } : undefined;
}

/** The tests that a form is made of. */
export function leavesOf(form: Form): Form[] {
  return "parts" in form ? form.parts.flatMap(leavesOf) : [form];
}

/** Where a form holds in a game, given where each of its leaves does. */
export function whereItHolds(form: Form, ofLeaf: (leaf: Form) => number): number {
  if (!("parts" in form)) return ofLeaf(form);
  const parts = form.parts.map((part) => whereItHolds(part, ofLeaf));
  const [first] = parts;
  switch (form.kind) {
    case "or":
      return Math.max(...parts);
    case "and": {
      // Two tests that each hold somewhere need not hold together.
      const mayMiss = parts.filter((part) => part === SOMEWHERE).length > 1;
      return Math.min(mayMiss ? PERHAPS : EVERYWHERE, ...parts);
    }
    case "not":
      return [EVERYWHERE, PERHAPS, PERHAPS, NOWHERE][first];
    case "ever":
      return first === SOMEWHERE ? EVERYWHERE : first;
    case "elsewhere":
      return Math.min(first, PERHAPS);
  }
}
