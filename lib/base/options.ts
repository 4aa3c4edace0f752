// What a user has asked for. Flags and the module's options are read by the same code, so they agree.
import { wrongType } from "./arguments.ts";
import { UsageError } from "./errors.ts";
import { MAX_SECONDS } from "./limits.ts";
import type { OptionRow, OptionRows, OptionTable } from "./option_table.ts";
import { listed, quoted, shellWord } from "./printable.ts";

/** Where the options came from. `Options` and `Settings` both say so. */
export interface FrontEnd {
  readonly areFlags?: boolean;
}

/** An option's name on the command line, less the dashes before it. */
export function flagName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** How a message names an option: `--max-count`, or `the maxCount option`. */
export function optionName({ areFlags }: FrontEnd, name: string): string {
  if (areFlags) return `--${flagName(name)}`;
  // The module goes on past a bad record when it has somewhere to report it.
  return `the ${name === "keepGoing" ? "onError" : name} option`;
}

/** Options as the user would type them: `--ply 3`, or `{ ply: 3 }`. */
export function optionText(
  frontEnd: FrontEnd,
  values: Readonly<Record<string, string | number | true>>,
): string {
  const entries = Object.entries(values);
  if (!frontEnd.areFlags) {
    return `{ ${entries.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(", ")} }`;
  }
  return entries.map(([name, value]) =>
    optionName(frontEnd, name) + (value === true ? "" : ` ${shellWord(String(value))}`)
  ).join(" ");
}

/** The rows of a table that one front end has. Of two with one name, the later counts. */
export function rowsFor(frontEnd: "flag" | "module", table: OptionTable): OptionRows {
  const rows: Record<string, OptionRow> = {};
  const add = (part: OptionTable): void => {
    if (Array.isArray(part)) return part.forEach(add);
    for (const [name, row] of Object.entries(part as OptionRows)) {
      if ((row.only ?? frontEnd) === frontEnd) rows[name] = row;
    }
  };
  add(table);
  return rows;
}

/** The module's options. Each is checked as it is read, and a flag has its name in camel case. */
export class Options {
  readonly areFlags: boolean;
  readonly #values: Readonly<Record<string, unknown>>;
  readonly #rows: OptionRows | undefined;
  readonly #read: string[] = [];

  /** With a table, an option must have a row there, which gives its range or choices. */
  constructor(values: object, table?: OptionTable, frontEnd: "flag" | "module" = "module") {
    if (typeof values !== "object" || values === null) {
      throw wrongType("an object of options", values);
    }
    this.areFlags = frontEnd === "flag";
    this.#values = values as Record<string, unknown>;
    this.#rows = table && rowsFor(frontEnd, table);
  }

  nameOf(name: string): string {
    return optionName(this, name);
  }

  /** The value as it was given. Of a flag that was repeated, it is the last. */
  value(name: string): unknown {
    this.#read.push(name);
    return this.#values[name] ?? undefined;
  }

  has(name: string): boolean {
    return (this.value(name) ?? false) !== false;
  }

  isOn(name: string): boolean {
    const value = this.value(name) ?? false;
    if (typeof value === "boolean") return value;
    throw wrongType(`true or false for ${name}`, value);
  }

  text(name: string): string | undefined {
    const value = this.value(name);
    if (value === undefined || typeof value === "string") return value;
    throw wrongType(`a string for ${name}`, value);
  }

  /** An option that may be one string or several. */
  texts(name: string): readonly string[] {
    const values = [this.value(name) ?? []].flat();
    for (const value of values) {
      if (typeof value !== "string") throw wrongType(`a string for ${name}`, value);
    }
    return values as string[];
  }

  callback<Callback>(name: string): Callback | undefined {
    const value = this.value(name);
    if (value === undefined || typeof value === "function") return value as Callback | undefined;
    throw wrongType(`a function for ${name}`, value);
  }

  /** The choices are by default those of the option's row. */
  choice<Choice extends string>(
    name: string,
    choices: readonly Choice[] = (this.#rows?.[name]?.choices ?? []) as Choice[],
  ): Choice | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : oneOf(this.nameOf(name), text, choices);
  }

  /** The range is by default that of the option's row. */
  whole(name: string, least?: number, most?: number): number | undefined {
    const value = this.number(name);
    if (value === undefined) return undefined;
    const row = this.#rows?.[name];
    return wholeNumber(this.nameOf(name), value, least ?? row?.least ?? 0, most ?? row?.most);
  }

  /** Refuses an option that comes without its partner. */
  requireWith(name: string, partner: string): void {
    if (!this.has(name) || this.has(partner)) return;
    throw new UsageError(`${this.nameOf(name)} goes with ${this.nameOf(partner)}`);
  }

  refuseBoth(one: string, other: string): void {
    if (!this.has(one) || !this.has(other)) return;
    throw new UsageError(`give ${this.nameOf(one)} or ${this.nameOf(other)}, not both`);
  }

  /** Refuses an option that has no row, and so no type, or that nothing has read and would be ignored. */
  refuseUnknown(): void {
    const rows = this.#rows;
    const names = rows ? this.#read.filter((name) => Object.hasOwn(rows, name)) : this.#read;
    for (const name in this.#values) {
      if (this.#values[name] === undefined || names.includes(name)) continue;
      const known = listed([...new Set(names)].sort(), "and");
      const hint = known === "" ? "this function takes none" : `there are ${known}`;
      throw new TypeError(`unknown option ${quoted(name)}; ${hint}`);
    }
  }

  /** A flag's number is still text. */
  number(name: string): number | string | undefined {
    if (this.areFlags) return this.text(name);
    const value = this.value(name);
    if (value === undefined || typeof value === "number") return value;
    throw wrongType(`a number for ${name}`, value);
  }
}

function butWas(value: string | number | undefined): string {
  if (value === undefined) return "";
  return `, not ${typeof value === "string" ? quoted(value) : value}`;
}

export function oneOf<Choice extends string>(
  what: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((known) => known === value?.toLowerCase());
  if (choice !== undefined) return choice;
  throw new UsageError(`${what} must be ${listed(choices, "or")}${butWas(value)}`);
}

export function wholeNumber(
  what: string,
  value: string | number | undefined,
  least: number,
  most: number = Number.MAX_SAFE_INTEGER,
): number {
  const number = Number(value);
  if (/^\d+$/.test(String(value)) && number >= least && number <= most) return number;
  const range = most < Number.MAX_SAFE_INTEGER ? `${least} to ${most}` : `${least} up`;
  throw new UsageError(`${what} must be a whole number from ${range}${butWas(value)}`);
}

export function timeLimitOf(options: Options, usual: number): number {
  const value = options.number("timeLimit") ?? usual;
  if (Number(value) > 0 && Number(value) <= MAX_SECONDS) return Number(value);
  const range = `above 0 and at most ${MAX_SECONDS} seconds`;
  throw new UsageError(`${options.nameOf("timeLimit")} must be ${range}${butWas(value)}`);
}
