// What a format is made of, and what it is given.
import type { Family } from "../../base/family.ts";
import type { ChessReplay } from "../game/replay/chess_replay.ts";
import type { DraughtsReplay } from "../game/replay/draughts_replay.ts";
import type { FenFinder } from "../notation/fen_finder.ts";
import type { Settings } from "../settings.ts";
import type { Input } from "../../base/text/input.ts";
import type { Outbox } from "./outbox.ts";
import type { AnyReplay } from "./record.ts";

/** One family's parts, for the formats that may hold games. */
export interface Kit {
  readonly replay: ChessReplay | DraughtsReplay;
  /** It reads into the replay's start. */
  readonly fens: FenFinder;
}

/** An input whose format and family are known. */
export interface Opening {
  readonly format: Format;
  readonly family: Family;
  readonly input: Input;
  readonly settings: Settings;
  /** Makes the way to the task, for records whose positions are in `replay`. */
  outboxFor(replay: AnyReplay): Outbox;
}

/** It is passed to the decoder, so that a run loads only the readers that its input needs. */
export type OpenReader = (opening: Opening) => FormatReader;

export interface ReaderContext {
  readonly input: Input;
  readonly settings: Settings;
  readonly kit: Kit;
  readonly outbox: Outbox;
}

export interface FormatReader {
  /** Reads all that it can. It is called whenever more whole lines have come, and at the end. */
  drain(): void;
  /**
   * Between two records: all that another reader needs to go on from here, for `resume`. Within a
   * record there is none. A reader without these two is never spread over threads.
   */
  memory?(): string | undefined;
  resume?(memory: string): void;
  /** Guesses the last place in some bytes where a record ends, or gives 0. They start at such a place. */
  lastBoundary?(bytes: Uint8Array): number;
}

/** A line at the start of an input, with the lines around it. All are trimmed, and none is blank. */
export interface Glimpse {
  readonly line: string;
  /** The last of those that no format has claimed. */
  readonly above: readonly string[];
  /** The next one that is no comment: "" at the end of the input, or nothing until it has come. */
  next(): string | undefined;
  readonly settings: Settings;
}

export interface Format {
  /** Its name in each family. */
  readonly names: Readonly<Record<Family, string>>;
  /** The name of a format that users may give for this one too. */
  readonly alsoReadAs?: string;
  /** Whether a blank line is to separate its records when they are copied. */
  readonly hasGaps?: boolean;
  /** Whether the line shows this format. Nothing means that the next line has to come first. */
  claims(glimpse: Glimpse): boolean | undefined;
  /**
   * For the claimed line and those after it, until one tells: the family, "unknown" if no later line
   * will tell, or "either" if this one must not go unexplained.
   */
  familyOf(line: string, settings: Settings): Family | "unknown" | "either" | undefined;
}
