import type { Rereader } from "../formats/decode/rereader.ts";
import type { Tag } from "../formats/game/write/tag_list.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { type Position, unwrap } from "./position.ts";

/** A game's parts as they were read. The lists are copies, since the game's own may be changed. */
export interface PartsAsRead {
  readonly tags: readonly Tag[];
  readonly start: Position;
  readonly moves: readonly string[];
  readonly positions: readonly Position[];
  readonly result: string | null;
  /** The text, with its notes. A position on its own has none. */
  readonly text: Uint8Array | undefined;
  /** Whether the text leaves out where the game starts. */
  readonly hasOuterStart: boolean;
}

/**
 * What a game was when it was read. Its notes stay in its text until somebody asks for them, and its
 * other parts show what a user has changed since. Like a position, it never changes.
 */
export class Original {
  readonly #parts: PartsAsRead;
  readonly #rereader: Rereader;

  constructor(parts: PartsAsRead, rereader: Rereader) {
    this.#parts = parts;
    this.#rereader = rereader;
  }

  get parts(): PartsAsRead {
    return this.#parts;
  }

  /** Reads the text again. The record is lent until the next call. */
  record(): InputRecord {
    const { start, text, hasOuterStart, tags } = this.#parts;
    return this.#rereader.read(unwrap(start), text, hasOuterStart, tags);
  }

  /** JSON leaves it out, since it could not be read back. */
  toJSON(): undefined {
    return undefined;
  }
}
