// The files of `find --split`. Matches are held and appended in bursts, so no file stays open.
import { MAX_SPLIT_FILES, MIB } from "../base/limits.ts";
import { type Match, writeMatch } from "../run/jobs/find.ts";
import { Holdings } from "../run/jobs/holdings.ts";
import { RecordWriter } from "../run/jobs/record_writer.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { bytesOf } from "../base/text/bytes.ts";
import type { NewFiles } from "./new_files.ts";

const MOST_HELD_BYTES = 16 * MIB;
const LONGEST_NAME_BYTES = 180;
const EXTENSIONS: Readonly<Record<string, string>> = { json: "jsonl", grid: "txt" };

/** A value as a file's name, on any system. What is unsafe there is spelled as in a URL. */
function fileNameOf(value: string): string {
  const escaped = (text: string): string =>
    [...bytesOf(text)].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join(
      "",
    );
  let name = value.slice(0, LONGEST_NAME_BYTES)
    .replace(
      /[^\p{L}\p{M}\p{N} _,.+=()'-]|^[-. ]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./giu,
      escaped,
    );
  while (bytesOf(name).length > LONGEST_NAME_BYTES) name = [...name].slice(0, -1).join("");
  return name || "_missing";
}

interface Part {
  readonly path: string;
  readonly out: ByteBuffer;
  readonly records: RecordWriter;
}

export class SplitFiles {
  readonly #files: NewFiles;
  readonly #parts = new Holdings<Part>(MAX_SPLIT_FILES, "files to split into");
  /** How often each name has been wanted, as a disk that ignores letter case sees it. */
  readonly #names = new Map<string, number>();
  #heldBytes = 0;

  constructor(files: NewFiles) {
    this.#files = files;
  }

  write({ text, part: value = "" }: Match): void {
    const { out, records } = this.#parts.get(value) ??
      this.#create(value, typeof text === "object" ? text.format : "fen");
    const before = out.length;
    writeMatch(text, records, out);
    this.#heldBytes += out.length - before;
    if (this.#heldBytes > MOST_HELD_BYTES) this.#flush();
  }

  close(): void {
    for (const { records } of this.#parts.values()) records.close();
    this.#flush();
  }

  #create(value: string, format: string): Part {
    const name = fileNameOf(value);
    const folded = name.normalize().toLowerCase();
    const count = (this.#names.get(folded) ?? 0) + 1;
    const out = new ByteBuffer(0);
    this.#names.set(folded, count);
    const fileName = `${name}${count > 1 ? `~${count}` : ""}.${EXTENSIONS[format] ?? format}`;
    const part = { path: this.#files.create(fileName), out, records: new RecordWriter(out) };
    this.#parts.add(value, part);
    return part;
  }

  #flush(): void {
    this.#heldBytes = 0;
    for (const { path, out } of this.#parts.values()) this.#files.append(path, out.release());
  }
}
