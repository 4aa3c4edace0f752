// The stage between a task and its results, for items that have to wait for an engine.
import { LimitError, Overflow, RuleError } from "../base/errors.ts";
import { EngineError, type Session, SetUpError } from "../engines/engine.ts";
import type { EnginePool } from "../engines/pool.ts";
import type { InputStream } from "../base/host/input_file.ts";
import { untilAborted } from "../base/host/wait.ts";
import type { Diagnostic } from "../formats/record/diagnostic.ts";
import type { InputRecord } from "../formats/record/record.ts";

/** Enough games are read ahead that one long game leaves no engine idle. */
const GAMES_PER_ENGINE = 8;

interface Steps<Item> {
  work(item: Item, session: Session): Promise<Item>;
  /** Receives each item once it and all before it are done. */
  take(item: Item): void;
  flush(): void | Promise<void>;
  report(diagnostic: Diagnostic, input: InputStream | undefined): void;
  onAnalysis?(games: number, positions: number): void;
}

/** Works on several items at once, and passes them and all messages on in the input's order. */
export class WaitingItems<Item> {
  /** It fires at the first failure, so that the run ends even while its input has nothing to give. */
  readonly signal: AbortSignal;
  readonly #failure = new AbortController();
  readonly #engines: EnginePool;
  readonly #steps: Steps<Item>;
  /** Each settles once its item or message, and all before it, have been passed on. */
  readonly #turns: Promise<void>[] = [];
  #games = 0;
  #positions = 0;

  constructor(
    engines: EnginePool,
    signal: AbortSignal | undefined,
    steps: Steps<Item>,
  ) {
    this.#engines = engines;
    this.#steps = steps;
    this.signal = signal ? AbortSignal.any([signal, this.#failure.signal]) : this.#failure.signal;
  }

  add(item: Item, input: InputStream | undefined, record: InputRecord): void {
    const { line, index, family } = record;
    const rules = family === "chess" ? family : record.draughts.at(0).variant.name;
    const about = { line, index, namesGame: true };
    const warnings = new Set<string>();
    const warn = (reason: string): void => void warnings.add(reason);
    const onPosition = (): void => this.#steps.onAnalysis?.(this.#games, ++this.#positions);
    const done = this.#engines.use(
      rules,
      (engine) => this.#steps.work(item, { engine, warn, onPosition }),
    );
    // A failure waits for its turn.
    done.catch(() => {});
    this.inTurn(async () => {
      try {
        this.#steps.take(await untilAborted(done, this.signal));
        this.#games++;
        for (const reason of warnings) this.#steps.report({ ...about, reason }, input);
      } catch (error) {
        const isOfGame = error instanceof RuleError || error instanceof LimitError;
        if (!isOfGame && !(error instanceof EngineError)) throw error;
        const ends = error instanceof SetUpError || error instanceof Overflow ? "run" : undefined;
        this.#steps.report({ ...about, reason: error.message, isError: true, ends }, input);
      }
      await this.#steps.flush();
    });
  }

  inTurn(action: () => void | Promise<void>): void {
    const turn = (this.#turns.at(-1) ?? Promise.resolve()).then(action);
    turn.catch((error) => this.#failure.abort(error));
    this.#turns.push(turn);
  }

  async makeRoom(): Promise<void> {
    while (this.#turns.length > GAMES_PER_ENGINE * this.#engines.count) await this.#turns.shift();
  }

  async finish(): Promise<void> {
    await this.#turns.at(-1);
  }

  stop(): void {
    this.#failure.abort();
  }
}
