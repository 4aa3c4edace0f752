// The tags of a game that is being written: made safe to read back, ordered and escaped.
import { LimitError } from "../../../base/errors.ts";
import { grouped, MAX_GAME_TAGS } from "../../../base/limits.ts";
import { LF } from "../../../base/text/ascii.ts";
import type { ByteBuffer } from "../../../base/text/byte_buffer.ts";
import { cachedByName } from "../scan/field_name.ts";

export type Tag = [name: string, value: string];

/** A name that is fit to be written. Readers match names in any letter case, as `key` does. */
interface TagName {
  readonly text: string;
  readonly key: string;
}

const tagName = /* @__PURE__ */ cachedByName((given): TagName => {
  const text = given.replace(/[^\p{L}\p{N}]/gu, "_").replace(/^(?!\p{L})/u, "Tag");
  return { text, key: text.toLowerCase() };
});

/** A game with more tags than the readers take could not be read back. */
function requireFewTags(count: number): void {
  if (count <= MAX_GAME_TAGS) return;
  const limit = `a game may have at most ${grouped(MAX_GAME_TAGS)} tags`;
  throw new LimitError(`${limit}, and this one would be written with more`);
}

export class TagList {
  #tags: (TagName & { readonly value: string })[] = [];

  constructor(tags: readonly Tag[]) {
    requireFewTags(tags.length);
    for (const [name, value] of tags) {
      const { text, key } = tagName(name);
      // A reader takes a second Event or FEN for the start of another game.
      const isSecond = (key === "event" || key === "fen") && this.#find(key) >= 0;
      this.#tags.push(isSecond ? { text: `${text}Two`, key: "", value } : { text, key, value });
    }
  }

  #find(name: string): number {
    const { key } = tagName(name);
    return this.#tags.findIndex((tag) => tag.key === key);
  }

  get(name: string): string | undefined {
    const at = this.#find(name);
    return at < 0 ? undefined : this.#tags[at].value;
  }

  set(name: string, value: string): void {
    const at = this.#find(name);
    this.#tags[at < 0 ? this.#tags.length : at] = { text: name, key: tagName(name).key, value };
  }

  delete(name: string): void {
    this.#tags = this.#tags.filter(({ key }) => key !== tagName(name).key);
  }

  /** Keeps a value that would mislead a reader, under a name that does not. */
  setAside(name: string): void {
    const at = this.#find(name);
    if (at >= 0) this.#tags[at] = { ...this.#tags[at], text: `${this.#tags[at].text}Two`, key: "" };
  }

  /** Writes the roster's tags first, with its defaults for missing ones. */
  write(out: ByteBuffer, roster: readonly Tag[]): void {
    const leading = roster.map(([name]) => this.#find(name));
    const others = this.#tags.filter((_, at) => !leading.includes(at));
    requireFewTags(roster.length + others.length);
    roster.forEach(([name, usual], row) => {
      writeTag(out, name, leading[row] < 0 ? usual : this.#tags[leading[row]].value);
    });
    for (const { text, value } of others) writeTag(out, text, value);
    out.byte(LF);
  }
}

/** Most values are printable ASCII without a quote or backslash, and need no change. */
function escaped(value: string): string {
  if (/^[ !#-[\]-~]*$/.test(value)) return value;
  return value.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, " ");
}

function writeTag(out: ByteBuffer, name: string, value: string): void {
  out.text("[");
  out.text(name);
  out.text(' "');
  out.text(escaped(value));
  out.text('"]\n');
}

/** The first tag of a name, which is given in lower case. */
export function findTag(tags: readonly Tag[], name: string): Tag | undefined {
  return tags.find(([written]) => written.toLowerCase() === name);
}
