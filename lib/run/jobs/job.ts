// What a command computes, with no flags and no streams.
import { UsageError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import type { Options } from "../../base/options.ts";
import { quoted } from "../../base/printable.ts";
import type { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { Session } from "../../engines/engine.ts";
import { firstPly, lastPly, type Plies } from "../../formats/game/replay/plies.ts";
import { settingsOf } from "../../formats/read_settings.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Finished, Task } from "../../formats/record/task.ts";
import type { Settings } from "../../formats/settings.ts";
import type { Book } from "../../query/book.ts";
import type { Ledger } from "./ledger.ts";

/** What a job is asked to do. It is plain data, which can pass between threads. */
export interface Spec {
  readonly settings: Settings;
}

/** Takes a task's items in the input's order, and does what only the run as a whole can. */
export interface Gatherer<Item> {
  add(item: Item): void;
  /** Called once all has been read. */
  finish?(): void;
}

/** Records go to a task, its items through `wait` to a gatherer, and results to whoever ran it. */
export interface Work<Of extends Spec, Item = never, Result = Item> {
  /** The module that exports this as `job`. With it, the task may run on any number of threads. */
  readonly url?: () => string;
  /** Whether a file's index may be used. The job must give nothing for a game that fails its spec's tests. */
  readonly usesIndex?: boolean;
  /** The JSON key of an input's name, if that is not "path". */
  readonly pathKey?: string;
  start(spec: Of, ledger: Ledger<Item>): Task | Promise<Task>;
  /** Works on an item with an engine. Several items may be under way at once. */
  wait?(item: Item, spec: Of, session: Session): Promise<Item>;
  /** Without it, the items are the results. */
  gather?(spec: Of, ledger: Ledger<never>, give: (result: Result) => void): Gatherer<Item>;
}

/** Work that users ask for by flags or by the module's options. */
export interface Job<Of extends Spec, Item = never, Result = Item> extends Work<Of, Item, Result> {
  /** Whether its first word, such as a depth or columns, is no file. */
  readonly hasOperand?: boolean;
  /** Reads and checks what is asked for. */
  specOf(options: Options, operand?: string): Of;
}

export function gathererOf<Of extends Spec, Item, Result>(
  work: Work<Of, Item, Result>,
  spec: Of,
  ledger: Ledger<never>,
  give: (result: Result) => void,
): Gatherer<Item> {
  return work.gather?.(spec, ledger, give) ?? { add: give as (item: unknown) => void };
}

/** The positions of a game that `ply` or `everyMove` chooses, if either is given. */
export function pliesOf(options: Options): Plies | undefined {
  options.refuseBoth("ply", "everyMove");
  const ply = options.value("ply");
  if (ply === undefined) return options.isOn("everyMove") ? "moves" : undefined;
  const word = String(ply).toLowerCase();
  if (word === "all" || word === "last" || word === "first") return word;
  if (/^\d+$/.test(word)) return options.whole("ply");
  throw new UsageError(
    `${options.nameOf("ply")} must be a whole number, first, last or all, not ${quoted(word)}`,
  );
}

/** Which records and positions a job is to look at. */
export interface QuerySpec extends Spec {
  /** They must all hold. */
  readonly tests: readonly string[];
  /** One or more names, as `WantedPlayers` takes them. A game is looked at once for each side that has one. */
  readonly player?: readonly string[];
  /** The runner reads it in. */
  readonly book?: Book;
}

export function querySpecOf(options: Options, family?: Family, advice?: string): QuerySpec {
  const names = options.texts("player");
  if (names.length === 0 && options.has("player")) {
    throw new UsageError(`${options.nameOf("player")} needs at least one name`);
  }
  return {
    settings: settingsOf(options, family, advice),
    tests: options.texts("where"),
    player: names.length > 0 ? names : undefined,
  };
}

/** Whether a job has to load the query language. */
export function hasQuery({ tests, player, book }: QuerySpec): boolean {
  return tests.length > 0 || player !== undefined || book !== undefined;
}

export type Visit<State> = (state: State, record: InputRecord, ply: number) => Finished;

/** Makes an `answer` that visits the chosen positions of each record. */
export function eachPosition<State extends ChessState | DraughtsState>(
  plies: Plies,
  visit: Visit<State>,
): Task["answer"] {
  const visitLine = (record: InputRecord): boolean => {
    const { replay } = record;
    const last = lastPly(plies === "first" ? replay.firstNewPly : plies, replay);
    // The move to a position is named from the one before it.
    if (plies !== "last") replay.keepHistory();
    replay.at(0);
    for (let ply = firstPly(plies, replay); ply <= last; ply++) {
      visit(replay.at(ply) as State, record, ply);
    }
    return false;
  };
  const visitGame = (record: InputRecord): boolean =>
    record.replay.someLine(() => visitLine(record));
  return (record) => {
    const replay = record.replay;
    if (replay.game === undefined) visit(replay.start as State, record, 0);
    else visitGame(record);
  };
}

/** One visit for both families. */
export function byFamily(
  chess: Visit<ChessState>,
  draughts: Visit<DraughtsState>,
): Visit<ChessState | DraughtsState> {
  return (state, record, ply) => {
    if (record.family === "chess") chess(state as ChessState, record, ply);
    else draughts(state as DraughtsState, record, ply);
  };
}
