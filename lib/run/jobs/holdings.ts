import { Overflow } from "../../base/errors.ts";
import { grouped, MAX_HELD_CHARACTERS, MIB } from "../../base/limits.ts";

export function requireRoom(
  keys: number,
  characters: number,
  mostKeys: number,
  what: string,
): void {
  if (keys <= mostKeys && characters <= MAX_HELD_CHARACTERS) return;
  const limits = `${grouped(mostKeys)}, or ${MAX_HELD_CHARACTERS / MIB} MiB of them`;
  throw new Overflow(`there are too many ${what}; the limit is ${limits}`);
}

/** A map that a run fills as it reads, within stated limits. */
export class Holdings<Value> extends Map<string, Value> {
  readonly #mostKeys: number;
  readonly #what: string;
  #characters = 0;

  constructor(mostKeys: number, what: string) {
    super();
    this.#mostKeys = mostKeys;
    this.#what = what;
  }

  add(key: string, value: Value): void {
    this.#characters += key.length;
    requireRoom(this.size + 1, this.#characters, this.#mostKeys, this.#what);
    this.set(key, value);
  }
}
