import { Overflow } from "../base/errors.ts";
import { grouped, MAX_HELD_CHARACTERS, MIB } from "../base/limits.ts";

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
    if (this.size >= this.#mostKeys || this.#characters > MAX_HELD_CHARACTERS) {
      const limits = `${grouped(this.#mostKeys)}, or ${MAX_HELD_CHARACTERS / MIB} MiB of them`;
      throw new Overflow(`there are too many ${this.#what}; the limit is ${limits}`);
    }
    this.set(key, value);
  }
}
