// What a user has asked for. Flags and the module's options are read by the same code, so they agree.
import { wrongType } from "./arguments.ts";
import { UsageError } from "./errors.ts";
import { MAX_SECONDS } from "./limits.ts";
import { listed, quoted } from "./printable.ts";

/** The module's options. Each is checked as it is read, and a flag has its name in camel case. */
export class Options {
  /** Flags are text, so a number may then be spelled out. */
  readonly areFlags: boolean = false;
  readonly #values: Readonly<Record<string, unknown>>;
  readonly #known: string[] = [];

  constructor(values: object) {
    if (typeof values !== "object" || values === null) {
      throw wrongType("an object of options", values);
    }
    this.#values = values as Record<string, unknown>;
  }

  /** An option's name, as the user writes it. */
  nameOf(name: string): string {
    return name;
  }

  /** The value as it was given. Of a flag that was repeated, it is the last. */
  value(name: string): unknown {
    this.#known.push(name);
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

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : oneOf(this.nameOf(name), text, choices);
  }

  whole(name: string, least: number, most: number = Number.MAX_SAFE_INTEGER): number | undefined {
    const value = this.number(name);
    return value === undefined ? undefined : wholeNumber(this.nameOf(name), value, least, most);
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

  /** Refuses any option that nothing has read, since it would be an order that is ignored. */
  refuseUnknown(): void {
    for (const name in this.#values) {
      if (this.#values[name] === undefined || this.#known.includes(name)) continue;
      const known = listed([...new Set(this.#known)].sort(), "and");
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
