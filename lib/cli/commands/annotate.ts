import { LimitError, ParseError } from "../../base/errors.ts";
import { MAX_ENGINE_DEPTH, MAX_ENGINE_NODES, MAX_THREADS } from "../../base/limits.ts";
import { quoted } from "../../base/printable.ts";
import type { ChessState } from "../../chess/state.ts";
import { openAnyReader } from "../../decode/all_readers.ts";
import { Decoder } from "../../decode/decoder.ts";
import { treeOf } from "../../game/tree/whole_game.ts";
import { type WholeGame, writeGame } from "../../game/write/write_game.ts";
import { gameToWrite, warnerFor } from "../../jobs/convert.ts";
import { Ledger } from "../../jobs/ledger.ts";
import type { InputRecord } from "../../record/record.ts";
import { type Diagnostic, wordsOf } from "../../record/diagnostic.ts";
import type { Settings } from "../../settings/settings.ts";
import { annotateGame, requireFitForEngines } from "../../streams/annotate.ts";
import {
  DEFAULT_NODES,
  DEFAULT_SECONDS,
  EngineError,
  type EngineSettings,
  SetUpError,
} from "../../streams/uci.ts";
import { LF } from "../../text/ascii.ts";
import { EnginePool } from "../engine_pool.ts";
import { Stop, UsageFailure } from "../failure.ts";
import { Files } from "../files.ts";
import type { Arguments } from "../flags.ts";
import type { InputFile } from "../input_file.ts";
import type { Run } from "../run.ts";
import { settingsOf, timeLimitOf } from "../settings.ts";

/** Little is read at a time, since every record in a chunk is held until an engine is free. */
const CHUNK_BYTES = 4096;
/** Enough games are read ahead that one long game leaves no engine idle. */
const GAMES_PER_ENGINE = 8;

function engineSettings(args: Arguments): EngineSettings {
  const depth = args.integer("depth", 1, MAX_ENGINE_DEPTH);
  const options = args.texts("option").map((text): [string, string] => {
    const at = text.indexOf("="), name = text.slice(0, Math.max(0, at)).trim();
    // A line break would start another command.
    if (name === "" || /\p{Cc}/u.test(text)) {
      throw new UsageFailure(`--option must be NAME=VALUE, on one line, not ${quoted(text)}`);
    }
    return [name, text.slice(at + 1).trim()];
  });
  return {
    depth,
    nodes: args.integer("nodes", 1, MAX_ENGINE_NODES) ?? (depth ? undefined : DEFAULT_NODES),
    options,
    seconds: timeLimitOf(args, DEFAULT_SECONDS),
  };
}

/** Reads games ahead for the engines, and writes them and all messages in the input's order. */
class Annotator {
  readonly #run: Run;
  readonly #settings: Settings;
  readonly #pool: EnginePool;
  readonly #mostAhead: number;
  readonly #ledger: Ledger<never>;
  /** Each settles once its game or message, and all before it, have been written. */
  readonly #turns: Promise<void>[] = [];
  #abort: (error: unknown) => void = () => {};
  #records = 0;
  #written = 0;
  #positions = 0;

  constructor(run: Run, settings: Settings, pool: EnginePool, engines: number) {
    this.#run = run;
    this.#settings = settings;
    this.#pool = pool;
    this.#mostAhead = GAMES_PER_ENGINE * engines;
    this.#ledger = new Ledger<never>(
      run.output,
      (diagnostic) => this.#report(diagnostic),
      () => {},
    );
  }

  /** A failure ends this at once, even while the input has nothing more to give. */
  annotateAll(paths: readonly string[]): Promise<void> {
    const run = this.#run;
    const files = new Files(run, paths, (message) => this.#inTurn(() => run.fail(message)));
    return new Promise((resolve, reject) => {
      this.#abort = reject;
      files.forEach((file) => this.#read(file, files))
        .then(() => this.#turns.at(-1))
        .then(resolve, reject);
    });
  }

  async #read(file: InputFile, files: Files): Promise<void> {
    const ledger = this.#ledger;
    const answer = (record: InputRecord): void =>
      void record.replay.someLine(() => (this.#take(record), false));
    const decoder = new Decoder(
      openAnyReader,
      this.#settings,
      { answer },
      ledger.report,
      this.#records,
    );
    ledger.beginInput(file.path);
    try {
      while (!decoder.closed) {
        while (this.#turns.length > this.#mostAhead) await this.#turns.shift();
        const buffer = decoder.space().subarray(0, CHUNK_BYTES);
        const length = await file.readAsync(buffer);
        if (length === 0) break;
        decoder.push(buffer.subarray(0, length));
        files.refuseLoop();
      }
      decoder.end();
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      this.#report({ ...error, isError: true });
    } finally {
      this.#records = decoder.counts.records;
    }
  }

  #take(record: InputRecord): void {
    const { chess: replay, line, index } = record;
    if (replay.firstNewPly > replay.countPlies()) return;
    const tree = treeOf(replay, warnerFor(record, this.#ledger)), start = replay.at(0).clone();
    requireFitForEngines(start);
    const run = this.#run, warnings: string[] = [];
    const place = run.place(line),
      game: WholeGame<ChessState> = {
        ...gameToWrite(record, start, tree, this.#ledger),
        warn: (reason) => void warnings.push(reason),
      };
    const fail = (error: unknown): void => {
      if (!(error instanceof EngineError || error instanceof LimitError)) throw error;
      run.fail(`${place}:1: game ${index}: ${error.message}`);
      if (error instanceof SetUpError) throw new Stop();
    };
    const onPosition = (): void => run.progress.updateAnalysis(this.#written, ++this.#positions);
    const write = (annotated: WholeGame<ChessState>): void => {
      run.progress.yieldToOutput();
      writeGame(annotated, run.output);
      run.output.byte(LF);
      run.output.flush();
      this.#written++;
      for (const reason of warnings) run.say(`${place}: warning: game ${index}: ${reason}`);
    };
    const result = this.#pool.use((engine) => annotateGame(game, engine, onPosition));
    // A failure waits for its turn.
    result.catch(() => {});
    this.#inTurn(() => result.then(write).catch(fail));
  }

  #report(diagnostic: Diagnostic): void {
    const run = this.#run, { isError, line, column = 1 } = diagnostic, words = wordsOf(diagnostic);
    const place = isError ? run.place(line, column) : run.place(line);
    this.#inTurn(() =>
      isError ? run.fail(`${place}: ${words}`) : run.say(`${place}: warning: ${words}`)
    );
  }

  #inTurn(action: () => void | Promise<void>): void {
    const turn = (this.#turns.at(-1) ?? Promise.resolve()).then(action);
    turn.catch(this.#abort);
    this.#turns.push(turn);
  }
}

export async function run(run: Run): Promise<void> {
  const { args, host } = run, { operands, dashesAt = operands.length } = args;
  const command = operands.slice(dashesAt);
  if (command.length === 0) throw new UsageFailure("name the engine, after --");
  const settings = settingsOf(args, "chess", "UCI engines play only chess");
  const engines = args.integer("jobs", 1, MAX_THREADS) ?? Math.min(host.cores(), MAX_THREADS);
  const pool = new EnginePool(host, command, engineSettings(args), engines);
  const stopListening = host.onInterrupt(() => pool.killAll());
  try {
    await new Annotator(run, settings, pool, engines).annotateAll(operands.slice(0, dashesAt));
  } finally {
    await pool.close();
    stopListening();
  }
}
