import type { Location } from "../../../base/errors.ts";
import { quoted } from "../../../base/printable.ts";
import { bytesOf, lineOf } from "../../../base/text/bytes.ts";
import { Fault, PlacedFault } from "../../../base/text/fault.ts";
import { type ColumnRole, roleOfColumn } from "../../columns.ts";
import { cachedByName, type FieldName } from "../../game/scan/field_name.ts";
import type { FenFinder } from "../../notation/fen_finder.ts";
import { fieldText, type FieldValue } from "../../record/fields.ts";
import type { Row } from "./row.ts";

interface Cell {
  /** The keys that lead to it, between dots. */
  readonly name: string;
  readonly role: ColumnRole;
  readonly text: string;
  /** Whether it lies within an array. */
  readonly isListed: boolean;
}

const roleOfKey = /* @__PURE__ */ cachedByName(roleOfColumn);

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The member with this lower-case name in any letter case. Dots in the name go inside. */
function memberOf(value: unknown, name: string): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  const members = value as Record<string, unknown>;
  if (Object.hasOwn(members, name)) return members[name];
  for (const key in members) {
    const lowerCase = key.toLowerCase();
    if (lowerCase === name) return members[key];
    if (name[lowerCase.length] !== "." || !name.startsWith(lowerCase)) continue;
    const inner = memberOf(members[key], name.slice(lowerCase.length + 1));
    if (inner !== undefined) return inner;
  }
}

/** A JSON value as a row, whose cells are its strings at any depth. */
export class JsonRow implements Row {
  fenCell = -1;
  gameCell = -1;
  readonly hasEmptyGames = true;
  #value: object = {};
  #cells: Cell[] = [];
  #line = 0;
  #column = (): number => 1;

  load(value: object, line: number, column = (): number => 1): this {
    this.#column = column;
    this.#value = value;
    this.#line = line;
    this.#cells = [];
    this.#addMembers(value, "", false);
    return this;
  }

  #addMembers(value: object, prefix: string, isListed: boolean): void {
    for (const key in value) {
      const member: unknown = value[key as keyof object];
      if (typeof member !== "string" && (typeof member !== "object" || member === null)) continue;
      // The moves within a list of lines are not the row's own.
      const role = isListed ? "other" : roleOfKey(key);
      const name = prefix + key;
      const isList = Array.isArray(member);
      if (typeof member === "string") this.#cells.push({ name, role, text: member, isListed });
      else if (isList && member.every((item) => typeof item === "string" && !item.includes("/"))) {
        this.#cells.push({ name, role, text: member.join(" "), isListed });
      } else this.#addMembers(member, `${name}.`, isListed || isList);
    }
  }

  /** Whether a FEN or game stands outside its arrays, so that it is more than a wrapper for one. */
  holdsRecord(fens: FenFinder): boolean {
    return this.#cells.some(({ role, isListed, text }, cell) =>
      !isListed && text !== "" && (role !== "other" || this.startsWithFen(cell, fens))
    );
  }

  get isGame(): boolean {
    return this.#cells.some(({ role }) => role === "moves");
  }

  get count(): number {
    return this.#cells.length;
  }

  name(cell: number): string {
    return this.#cells[cell].name;
  }

  role(cell: number): ColumnRole {
    return this.#cells[cell].role;
  }

  text(cell: number): string {
    return this.#cells[cell].text.trim();
  }

  isEmpty(cell: number): boolean {
    return this.text(cell) === "";
  }

  content(cell: number): Uint8Array {
    return bytesOf(this.#cells[cell].text);
  }

  startsWithFen(cell: number, fens: FenFinder): boolean {
    const text = this.text(cell);
    return /^(?:\w{1,8}\/|.:)/.test(text) && fens.startsAt(lineOf(text.slice(0, 100)), 0);
  }

  readFen(cell: number, fens: FenFinder): boolean {
    try {
      const bytes = lineOf(this.text(cell));
      return fens.read(bytes, 0, bytes.length) >= 0;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const reason = `in ${quoted(this.name(cell))}, ${error.message}`;
      throw new PlacedFault(reason, this.#line, this.#column());
    }
  }

  place(): Location {
    return { line: this.#line, column: this.#column() };
  }

  value({ lowerCase }: FieldName): FieldValue | undefined {
    return (memberOf(this.#value, lowerCase) ?? undefined) as FieldValue | undefined;
  }

  others(withRecord?: boolean): [string, string][] {
    const used = withRecord
      ? []
      : [this.fenCell, this.gameCell].map((cell) => this.#cells[cell]?.name);
    const flattened = (value: object, prefix: string): [string, string][] =>
      Object.entries(value).flatMap(([key, member]): [string, string][] => {
        if (member === null || used.includes(prefix + key)) return [];
        return isJsonObject(member)
          ? flattened(member, `${prefix + key}.`)
          : [[prefix + key, fieldText(member)]];
      });
    return flattened(this.#value, "");
  }
}
