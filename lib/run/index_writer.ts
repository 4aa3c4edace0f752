// Builds an index. It is written whole or not at all.
import type { Family } from "../base/family.ts";
import { systemFailure } from "../base/host/failure.ts";
import type { FileFacts, Host } from "../base/host/host.ts";
import { InputFile, ReadFailure } from "../base/host/input_file.ts";
import { undoOnInterrupt } from "../base/host/interrupt.ts";
import { breather } from "../base/host/wait.ts";
import { MIB } from "../base/limits.ts";
import { printable } from "../base/printable.ts";
import { bytesOf } from "../base/text/bytes.ts";
import type { Diagnostic } from "../formats/record/diagnostic.ts";
import { rulesNeeded, type Settings } from "../formats/settings.ts";
import {
  checksumOf,
  checksumOfSector,
  type Directory,
  readingOf,
  SECTOR_BYTES,
  SIGNATURE,
} from "../index/layout.ts";
import { type Page, VolumeBuilder } from "../index/volume_builder.ts";
import { checksumOfFile } from "./index_file.ts";
import { job } from "./jobs/index.ts";
import type { Spec } from "./jobs/job.ts";
import { type Listener, type Resources, runWork } from "./runner.ts";

/** It ends as an index's name does, so that a command on the whole folder passes over it. */
function temporaryName(path: string): string {
  return `${path}.${crypto.randomUUID().slice(0, 8)}.kbi`;
}

/** Gathers an index's parts in a file with no name, and gives it its name only when it is whole. */
class IndexWriter {
  readonly #host: Host;
  readonly #path: string;
  readonly #temporary: string;
  readonly #facts: FileFacts;
  readonly #scratch: ReturnType<Host["scratch"]>;
  readonly #builder = new VolumeBuilder((part) => this.#addPart(part));
  /** The bytes that are not written yet, and the checksum of each sector that is. */
  readonly #pending = new Uint8Array(MIB);
  readonly #checksums: number[] = [];
  #pendingLength = 0;
  /** A file that has just been written could change again with the same stamp, so it is summed twice. */
  readonly #firstChecksum: number | undefined;
  #family: Family | undefined;
  #length = 0;

  constructor(host: Host, path: string) {
    this.#host = host;
    this.#path = path;
    this.#temporary = temporaryName(path);
    const file = new InputFile(host, path);
    file.open();
    file.close();
    this.#facts = host.stat(path);
    if (!this.#facts.isFile) {
      throw new ReadFailure(`${printable(path)}: only a regular file can be indexed`);
    }
    this.#firstChecksum = this.#isSettled ? undefined : this.#checksum();
    this.#scratch = this.#writing(() => host.scratch(temporaryName(path)));
    this.#addPart(Uint8Array.from(SIGNATURE));
  }

  get isEmpty(): boolean {
    return this.#family === undefined;
  }

  get #isSettled(): boolean {
    return this.#facts.stamp !== undefined && Date.now() > Number(this.#facts.settlesAt);
  }

  #checksum(): number {
    const file = new InputFile(this.#host, this.#path);
    try {
      return checksumOfFile(file);
    } finally {
      file.close();
    }
  }

  add(page: Page, family: Family): void {
    this.#family = family;
    this.#builder.add(page);
  }

  /** Returns where the part starts. Parts start at whole words, so that they can be read in place. */
  #addPart(part: Uint8Array): number {
    const start = this.#length + this.#pendingLength;
    for (let at = 0; at < part.length;) {
      const piece = part.subarray(at, at + this.#pending.length - this.#pendingLength);
      this.#pending.set(piece, this.#pendingLength);
      this.#pendingLength += (piece.length + 3) & ~3;
      at += piece.length;
      if (this.#pendingLength === this.#pending.length) this.#writeSectors();
    }
    return start;
  }

  #writeSectors(): void {
    const words = new Int32Array(this.#pending.buffer);
    const count = Math.ceil(this.#pendingLength / SECTOR_BYTES);
    for (let sector = 0; sector < count; sector++) {
      this.#checksums.push(checksumOfSector(words, sector));
    }
    this.#write(this.#pending.subarray(0, count * SECTOR_BYTES));
    this.#pending.fill(0);
    this.#pendingLength = 0;
  }

  async finish(settings: Settings): Promise<void> {
    const { size } = this.#facts;
    this.#builder.finishVolume();
    this.#writeSectors();
    const stamp = this.#isSettled ? this.#facts.stamp : undefined;
    const checksum = this.#checksum();
    const now = this.#host.stat(this.#path);
    if (
      now.size !== size || now.stamp !== this.#facts.stamp ||
      checksum !== (this.#firstChecksum ?? checksum)
    ) {
      throw new ReadFailure(`${printable(this.#path)}: it changed while it was being indexed`);
    }
    const directory: Directory = {
      size,
      stamp,
      checksum,
      reading: readingOf(settings),
      family: this.#family,
      volumes: this.#builder.volumes,
    };
    const checksums = new Uint8Array(Int32Array.from(this.#checksums).buffer);
    const text = bytesOf(JSON.stringify(directory));
    const trailer = Float64Array.of(
      checksums.length,
      text.length,
      checksumOf(text, checksumOf(checksums)),
    );
    for (const part of [checksums, text, new Uint8Array(trailer.buffer)]) this.#write(part);
    await undoOnInterrupt(this.#host, () => this.#discard(), () => this.#publish());
  }

  close(): void {
    this.#scratch.close();
  }

  /** An index is as private as its file. In another group, it is open only if the file is to all. */
  #setMode(): void {
    const { mode, gid } = this.#facts;
    if (!mode) return;
    const isSameGroup = gid === this.#host.stat(this.#temporary).gid;
    const isPublic = (mode & 0o044) === 0o044;
    this.#host.setMode(this.#temporary, mode & (isSameGroup || isPublic ? 0o644 : 0o600));
  }

  async #publish(): Promise<void> {
    const host = this.#host;
    const buffer = this.#pending;
    const breathe = breather();
    this.#writing(() => host.create(this.#temporary, 0o600));
    try {
      this.#scratch.seek(0);
      for (let at = 0, length = 0; at < this.#length; at += length) {
        length = this.#scratch.read(buffer);
        host.append(this.#temporary, buffer.subarray(0, length));
        await breathe();
      }
      this.#setMode();
      host.rename(this.#temporary, `${this.#path}.kbi`);
    } catch (error) {
      this.#discard();
      throw this.#failure(error);
    }
  }

  #discard(): void {
    try {
      this.#host.remove(this.#temporary);
    } catch {
      // It has been renamed already, or another fault is the one to report.
    }
  }

  #write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length;) {
      at += this.#writing(() => this.#scratch.write(bytes.subarray(at)));
    }
    this.#length += bytes.length;
  }

  #writing<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw this.#failure(error);
    }
  }

  #failure(error: unknown): Error {
    const folder = /^(.*)[\\/]/s.exec(this.#path)?.[1] ?? ".";
    return systemFailure("write", `${this.#path}.kbi`, error, folder || "/");
  }
}

/** A bad game is left to the queries to report, unless rules that are not named leave nothing to store. */
export async function writeIndex(
  path: string,
  spec: Spec,
  listener: Listener<never>,
  resources: Resources & { readonly host: Host },
): Promise<void> {
  const writer = new IndexWriter(resources.host, path);
  const input = new InputFile(resources.host, path);
  let lackOfRules: Diagnostic | undefined;
  try {
    await runWork(job, spec, [input], {
      ...listener,
      give: (page) => writer.add(page, page.family),
      report(diagnostic) {
        if (diagnostic.ends) listener.report(diagnostic, input);
        else if (diagnostic.reason.includes(rulesNeeded(spec.settings))) lackOfRules ??= diagnostic;
      },
    }, resources);
    if (lackOfRules && writer.isEmpty) listener.report(lackOfRules, input);
    await writer.finish(spec.settings);
  } finally {
    writer.close();
  }
}
