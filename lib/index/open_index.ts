// Opens an index by its directory, on the main thread and again on each worker.
import type { Host } from "../base/host/host.ts";
import { InputFile, ReadFailure } from "../base/host/input_file.ts";
import { MIB } from "../base/limits.ts";
import { printable } from "../base/printable.ts";
import { textOf } from "../base/text/bytes.ts";
import type { Decoder } from "../formats/decode/decoder.ts";
import type { Task } from "../formats/record/task.ts";
import { type Feed, IndexReader, type OpenIndex, type RowRange } from "./index_reader.ts";
import { checksumOf, type Directory, SECTOR_BYTES, SIGNATURE, TRAILER_BYTES } from "./layout.ts";
import { Sectors } from "./sectors.ts";

const MAX_DIRECTORY_BYTES = 256 * MIB;
export const DAMAGED = "is cut or damaged";

export interface FoundIndex extends OpenIndex {
  readonly directory: Directory;
  /** Differs if either file has been replaced or changed. */
  identity(): string;
}

/** Games of an index. A thread opens the files again, and knows by `identity` that they are the same. */
export interface StoredBatch extends RowRange {
  readonly identity: string;
}

/** Answers a stored batch of a file, and says whether it could. */
export type ReadStored = (
  path: string,
  batch: StoredBatch,
  decoder: Decoder,
  feed: Feed,
) => boolean;

/** The failure of a query whose file is no longer the one that was indexed. */
export function changeOf({ name }: InputFile): ReadFailure {
  return new ReadFailure(`${printable(name)}: it changed while it was being read`);
}

/** An index, or else what is wrong with it. */
export function openIndex(host: Host, index: InputFile, file: InputFile): FoundIndex | string {
  const signature = new Uint8Array(SIGNATURE.length);
  const trailer = new Float64Array(TRAILER_BYTES / 8);
  const end = host.stat(index.name).size - TRAILER_BYTES;
  index.readAt(signature, 0);
  const wrongByte = SIGNATURE.findIndex((byte, at) => byte !== signature[at]);
  if (wrongByte >= 4) return "is another version's";
  if (wrongByte >= 0 || end < 0) return DAMAGED;
  index.readAt(new Uint8Array(trailer.buffer), end);
  const [checksumBytes, textBytes, seal] = trailer;
  const start = end - checksumBytes - textBytes;
  const fits = Number.isInteger(textBytes) && textBytes > 0 && textBytes <= MAX_DIRECTORY_BYTES &&
    start > 0 && start % SECTOR_BYTES === 0 && checksumBytes === 4 * start / SECTOR_BYTES;
  if (!fits) return DAMAGED;
  const bytes = new Uint8Array(end - start);
  index.readAt(bytes, start);
  const checksum = checksumOf(
    bytes.subarray(checksumBytes),
    checksumOf(bytes.subarray(0, checksumBytes)),
  );
  if (checksum !== seal) return DAMAGED;
  const directory: Directory = JSON.parse(textOf(bytes, checksumBytes, bytes.length));
  return {
    directory,
    identity: () => `${seal} ${host.stat(file.name).stamp}`,
    family: directory.family ?? "chess",
    volumes: directory.volumes,
    sectors: new Sectors(index.readAt, new Int32Array(bytes.buffer, 0, checksumBytes / 4)),
    readFile(buffer, position): number {
      const length = file.readAt(buffer, position);
      if (length < Math.min(buffer.length, directory.size - position)) throw changeOf(file);
      return length;
    },
  };
}

/** A thread's way to the index of the file at hand. It holds no file open between batches. */
export function storedReader(host: Host): ReadStored {
  const readers = new Map<Task, IndexReader>();
  let files: InputFile[] = [];
  let found: FoundIndex | string = DAMAGED;

  const read: ReadStored = (path, batch, decoder, feed) => {
    if (files[1]?.name !== path) {
      files = [new InputFile(host, `${path}.kbi`), new InputFile(host, path)];
      readers.clear();
      // An index that cannot be opened must not leave the last one in its place.
      found = DAMAGED;
      found = openIndex(host, files[0], files[1]);
    }
    if (typeof found === "string" || found.identity() !== batch.identity) return false;
    const reader = readers.get(feed.task) ?? new IndexReader(found, feed);
    readers.set(feed.task, reader);
    try {
      reader.read(batch, decoder);
    } finally {
      reader.answerCounted();
    }
    return !found.sectors.isDamaged && found.identity() === batch.identity;
  };

  return (...batch) => {
    try {
      return read(...batch);
    } finally {
      for (const file of files) file.close();
    }
  };
}
