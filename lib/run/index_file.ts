// An index on disk is believed only while it fits its file.
import { COLORS } from "../base/color.ts";
import type { Host } from "../base/host/host.ts";
import { InputFile, ReadFailure } from "../base/host/input_file.ts";
import { MIB } from "../base/limits.ts";
import { optionName } from "../base/options.ts";
import { listed, shellWord } from "../base/printable.ts";
import type { Decoder } from "../formats/decode/decoder.ts";
import { openFensOrGames } from "../formats/decode/fens_or_games.ts";
import type { Settings } from "../formats/settings.ts";
import { type Feed, IndexReader, type RowRange } from "../index/index_reader.ts";
import { checksumOf, readingOf } from "../index/layout.ts";
import { changeOf, DAMAGED, type FoundIndex, openIndex } from "../index/open_index.ts";
import type { BatchQueue } from "./threads/batch_queue.ts";

export { storedReader } from "../index/open_index.ts";

/** Where many games need answers of their own, so many are read between two pauses. */
const SLOW_RANGE_GAMES = 2048;
/** Threads pay where more than this share of the games needs an answer of its own. */
const SLOW_SHARE = 1 / 16;

/** What the run lends to the reading of an index. */
export interface IndexRun {
  readonly decoder: Decoder;
  readonly feed: Feed;
  pause(): Promise<void>;
  /** Gives the threads, if they are due. */
  startQueue(): Promise<BatchQueue | undefined>;
  warn(reason: string): void;
}

/** The checksum of a file, or of its first so many bytes. */
export function checksumOfFile(file: InputFile, size: number = Infinity): number {
  const buffer = new Uint8Array(MIB);
  let checksum = 0;
  for (let at = 0;; at = Math.min(at + MIB, size)) {
    const length = file.readAt(buffer.subarray(0, Math.min(MIB, size - at)), at);
    if (length === 0) return checksum;
    checksum = checksumOf(buffer.subarray(0, length), checksum);
  }
}

/** An index that fits its file and the settings, or else what is wrong with it. */
function openFitting(
  host: Host,
  index: InputFile,
  file: InputFile,
  settings: Settings,
): FoundIndex | string {
  try {
    const found = openIndex(host, index, file);
    if (typeof found === "string") return found;
    const { directory } = found;
    const { size, stamp } = host.stat(file.name);
    if (directory.reading !== readingOf(settings)) {
      const names = ["rules", "turn", "letters"].map((name) => optionName(settings, name));
      return `was built under other ${settings.areFlags ? "" : "values of "}${listed(names, "or")}`;
    }
    // A file that was only copied or touched is still the same, which takes a read of it to see.
    const isSame = size === directory.size &&
      (stamp !== undefined && stamp === directory.stamp ||
        checksumOfFile(file) === directory.checksum);
    return isSame ? found : "is older than its file";
  } catch (error) {
    if (!(error instanceof ReadFailure)) throw error;
    return "cannot be read";
  }
}

/** How to build the index that these settings would use, in words that can be pasted. */
function adviceToRebuild(path: string, settings: Settings): string {
  const { areFlags, draughtsRules, chess960, turn, letters } = settings;
  if (!areFlags) return "rebuild it with buildIndex, under the same options";
  const flags = Object.entries({
    rules: chess960 ? "chess960" : draughtsRules,
    turn: turn === undefined ? undefined : COLORS[turn],
    letters: letters?.join(),
  }).flatMap(([flag, value]) => value === undefined ? [] : [`--${flag}`, value]);
  const words = ["index", ...flags, path.startsWith("-") ? `./${path}` : path];
  return `rebuild it with: kibitz ${words.map(shellWord).join(" ")}`;
}

/** Cuts an index into ranges of rows, and reads each here or on a thread. */
class IndexWalk {
  readonly #index: FoundIndex;
  readonly #run: IndexRun;
  readonly #reader: IndexReader;
  readonly #identity: string;
  #queue: BatchQueue | undefined;
  #isSlow = true;

  readonly #file: InputFile;

  constructor(index: FoundIndex, file: InputFile, run: IndexRun) {
    this.#file = file;
    this.#index = index;
    this.#run = run;
    this.#identity = index.identity();
    this.#reader = new IndexReader(index, run.feed);
  }

  async walk(): Promise<void> {
    if (!this.#reader.helps) return;
    this.#run.decoder.provide(openFensOrGames);
    try {
      await this.#readBlocks();
      await this.#queue?.drain();
      this.#isAsIndexed();
    } finally {
      this.#reader.answerCounted();
    }
  }

  async #readBlocks(): Promise<void> {
    const { volumes, sectors } = this.#index;
    for (const [volume, { blocks }] of volumes.entries()) {
      for (const [block, { games }] of blocks.entries()) {
        for (let from = 0; from < games;) {
          if (sectors.isDamaged || !this.#isAsIndexed()) return;
          from = await this.#readSome({ volume, block, from, to: games });
        }
      }
    }
  }

  /** Says false for a file that has only grown or been touched. Any other change is a failure. */
  #isAsIndexed(): boolean {
    const { size, checksum } = this.#index.directory;
    if (this.#index.identity() === this.#identity) return true;
    if (checksumOfFile(this.#file, size) !== checksum) throw changeOf(this.#file);
    return false;
  }

  /** Reads or sends off the start of what is left of a block, and returns the row where that ends. */
  async #readSome(rest: RowRange): Promise<number> {
    const offset = await this.#queue?.nextOffset();
    if (this.#queue && offset !== undefined) return this.#send(this.#queue, rest, offset);
    const to = this.#isSlow ? Math.min(rest.to, rest.from + SLOW_RANGE_GAMES) : rest.to;
    const { answers } = this.#reader;
    this.#reader.read({ ...rest, to }, this.#run.decoder);
    this.#isSlow = this.#reader.answers - answers > SLOW_SHARE * (to - rest.from);
    await this.#run.pause();
    if (this.#isSlow) this.#queue ??= await this.#run.startQueue();
    return to;
  }

  #send(queue: BatchQueue, rest: RowRange, offset: number): number {
    const reader = this.#reader;
    const share = Math.min(1, queue.fittingBytes / (reader.endOf(rest) - offset));
    const range = { ...rest, to: rest.from + (Math.ceil(share * (rest.to - rest.from)) || 1) };
    const length = reader.endOf(range) - offset;
    if (this.#index.sectors.isDamaged) return rest.to;
    queue.send({
      content: { ...range, identity: this.#identity },
      length,
      readHere: () => reader.read(range, this.#run.decoder),
    });
    return range.to;
  }
}

/** Answers as much of a file as its index can. It leaves the file at the place where the rest starts. */
export async function readIndexed(host: Host, file: InputFile, run: IndexRun): Promise<void> {
  const { decoder, feed: { spec: { settings } } } = run;
  const index = new InputFile(host, `${file.name}.kbi`);
  let found: FoundIndex | string | undefined;
  const pause = (): Promise<void> => {
    file.bytesRead = decoder.bytesTaken;
    return run.pause();
  };
  try {
    found = openFitting(host, index, file, settings);
    if (typeof found === "object") await new IndexWalk(found, file, { ...run, pause }).walk();
  } finally {
    index.close();
    const fault = typeof found === "object" ? found.sectors.isDamaged && DAMAGED : found;
    if (fault) {
      run.warn(`this index ${fault}, and is not used; ${adviceToRebuild(file.name, settings)}`);
    }
  }
  file.seek(decoder.bytesTaken);
}
