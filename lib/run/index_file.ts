// An index on disk is believed only while it fits its file.
import { COLORS } from "../base/color.ts";
import { MAX_JSON_BYTES, MIB } from "../base/limits.ts";
import { shellWord } from "../base/printable.ts";
import { openAnyReader } from "../decode/all_readers.ts";
import type { Host } from "../host/host.ts";
import { InputFile, ReadFailure } from "../host/input_file.ts";
import { type Feed, IndexReader } from "../index/index_reader.ts";
import { checksumOf, type Directory, readingOf, SIGNATURE } from "../index/layout.ts";
import type { Settings } from "../settings/settings.ts";
import { textOf } from "../text/bytes.ts";

/** The directory's length and checksum, as two doubles. */
const TRAILER_BYTES = 16;
const DAMAGED = "is cut or damaged";

export function checksumOfFile(file: InputFile): number {
  const buffer = new Uint8Array(MIB);
  let checksum = 0;
  for (let at = 0;; at += buffer.length) {
    const length = file.readAt(buffer, at);
    if (length === 0) return checksum;
    checksum = checksumOf(buffer.subarray(0, length), checksum);
  }
}

/** The directory, or else what is wrong with the index. */
function readDirectory(
  host: Host,
  index: InputFile,
  file: InputFile,
  settings: Settings,
): Directory | string {
  const signature = new Uint8Array(SIGNATURE.length);
  const trailer = new Float64Array(2);
  const end = host.stat(index.name).size - TRAILER_BYTES;
  index.readAt(signature, 0);
  if (String(signature.subarray(0, 4)) !== String(SIGNATURE.subarray(0, 4)) || end < 0) {
    return DAMAGED;
  }
  if (String(signature) !== String(SIGNATURE)) return "is another version's";
  index.readAt(new Uint8Array(trailer.buffer), end);
  const [length, checksum] = trailer;
  if (!Number.isInteger(length) || length <= 0 || length > Math.min(end, MAX_JSON_BYTES)) {
    return DAMAGED;
  }
  const bytes = new Uint8Array(length);
  if (index.readAt(bytes, end - length) !== length || checksumOf(bytes) !== checksum) {
    return DAMAGED;
  }
  const directory: Directory = JSON.parse(textOf(bytes, 0, length));
  const { size, stamp } = host.stat(file.name);
  if (directory.reading !== readingOf(settings)) {
    return "was built under other --rules, --turn or --letters";
  }
  // A file that was only copied or touched is still the same, which takes a read of it to see.
  const isSame = size === directory.size &&
    (stamp !== undefined && stamp === directory.stamp ||
      checksumOfFile(file) === directory.checksum);
  return isSame ? directory : "is older than its file";
}

/** How to build the index that these settings would use, in words that can be pasted. */
function adviceToRebuild(path: string, settings: Settings): string {
  const { terms, draughtsRules, chess960, turn, letters } = settings;
  if (!terms.rules.startsWith("--")) return "rebuild it with buildIndex, under the same options";
  const flags = Object.entries({
    rules: chess960 ? "chess960" : draughtsRules,
    turn: turn === undefined ? undefined : COLORS[turn],
    letters: letters?.join(),
  }).flatMap(([flag, value]) => value === undefined ? [] : [`--${flag}`, value]);
  const words = ["index", ...flags, path.startsWith("-") ? `./${path}` : path];
  return `rebuild it with: kibitz ${words.map(shellWord).join(" ")}`;
}

/**
 * Answers as much of a file as its index can, with a pause after each block. It leaves the file at
 * the place where the rest starts.
 */
export function* readIndexed(
  host: Host,
  file: InputFile,
  feed: Feed,
  warn: (reason: string) => void,
): Generator<void> {
  const index = new InputFile(host, `${file.name}.kbi`);
  let reader: IndexReader | undefined;
  let fault: string | undefined;
  try {
    let directory: Directory | string;
    try {
      index.open();
      directory = readDirectory(host, index, file, feed.settings);
    } catch (error) {
      if (!(error instanceof ReadFailure)) throw error;
      directory = "cannot be read";
    }
    // A solver, or a look at every game's comments, gains more from threads.
    const { isSlow, skipsNotes, rulesOut } = feed.task;
    const isOfUse = !isSlow && (skipsNotes || rulesOut);
    if (typeof directory === "string") fault = directory;
    else if (directory.family && isOfUse) {
      feed.decoder.provide(openAnyReader);
      reader = new IndexReader(directory.family, index.readAt, file.readAt, feed);
      for (const block of directory.blocks) {
        reader.read(block);
        file.seek(reader.position);
        yield;
        if (reader.isDamaged) break;
      }
    }
  } finally {
    index.close();
    if (reader?.isDamaged) fault = DAMAGED;
    const advice = adviceToRebuild(file.name, feed.settings);
    if (fault) warn(`this index ${fault}, and is not used; ${advice}`);
  }
  file.seek(reader?.position ?? 0);
}
