import { wrongType } from "../base/arguments.ts";
import { ANNOTATE, PUZZLES } from "../base/option_table.ts";
import { Options } from "../base/options.ts";
import { Conversation } from "../engines/conversation.ts";
import { engineSettingsOf, refuseEngineOptions, SetUpError } from "../engines/engine.ts";
import { type Connection, EnginePool } from "../engines/pool.ts";
import { useAllNames } from "../query/names/all_names.ts";
import { job } from "../run/jobs/annotate.ts";
import { job as puzzlesJob } from "../run/jobs/puzzles.ts";
import type { Source } from "../run/source.ts";
import type { ChessPosition } from "./chess_position.ts";
import type { OptionsOf } from "./options.ts";
import type { Position } from "./position.ts";
import { converted, resultsOf, treeFrom } from "./run.ts";
import type { GameTree } from "./tree.ts";

/** A running UCI or Hub engine, such as a child process with piped streams. The caller starts and ends it. */
export interface Engine {
  /** What it reads. */
  readonly stdin: WritableStream<Uint8Array>;
  /** What it writes. */
  readonly stdout: ReadableStream<Uint8Array>;
}

/** How to read the games, and how long the engine is to think. Each is as the flag of its name. */
export interface AnnotateOptions extends OptionsOf<"ANNOTATE"> {}

/** The caller's engine cannot be started again, so there is no going on once it has failed. */
function poolOf(engine: Engine, options: Options): EnginePool {
  if (!(engine?.stdin instanceof WritableStream)) {
    throw wrongType("an engine with stdin and stdout streams", engine);
  }
  let isUsed = false;
  const connect = (): Connection => {
    if (isUsed) {
      throw new SetUpError("the engine has failed or has other rules, and cannot be started again");
    }
    isUsed = true;
    const conversation = new Conversation(
      engine.stdin,
      engine.stdout,
      () => "the engine closed its output",
    );
    const close = async (): Promise<void> => {
      await conversation.end();
      conversation.writer.releaseLock();
      conversation.reader.releaseLock();
    };
    return { conversation, close };
  };
  return new EnginePool(connect, engineSettingsOf(options), 1);
}

/**
 * Streams the trees that `annotate` writes, with evals, NAGs and better lines. An engine that fails
 * is an `Error`. The engine's streams are let go at the end, so that it can be used again.
 *
 * @example
 * ```ts
 * import { annotate } from "@kibitz/kibitz";
 *
 * // A real one is `new Deno.Command("stockfish", { stdin: "piped", stdout: "piped" }).spawn()`.
 * const replies: Record<string, string> = { uci: "uciok", isready: "readyok", go: "info score cp 25 pv e2e4\nbestmove e2e4" };
 * const { writable, readable } = new TransformStream<Uint8Array, Uint8Array>({
 *   transform(line, output) {
 *     const [word] = new TextDecoder().decode(line).split(/\s/);
 *     output.enqueue(new TextEncoder().encode(`${replies[word] ?? ""}\n`));
 *   },
 * });
 * for await (const tree of annotate("startpos", { stdin: writable, stdout: readable })) {
 *   tree.comments; // ["[%eval 0.25]"]
 * }
 * ```
 */
export function annotate<Of extends Position = ChessPosition>(
  source: Source,
  engine: Engine,
  options: AnnotateOptions = {},
): AsyncIterableIterator<GameTree<Of>> {
  useAllNames();
  const given = new Options(options, ANNOTATE);
  const trees = converted(job, (game) => treeFrom<Of>(game));
  return resultsOf(trees, job.specOf(given), source, given, poolOf(engine, given));
}

/** Which games to make puzzles of, and how long the engine is to think. */
export interface PuzzlesOptions extends OptionsOf<"PUZZLES"> {}

/** Streams the trees that `puzzles` writes. It uses its engine as `annotate` does, and for draughts needs none. */
export function puzzles<Of extends Position = ChessPosition>(
  source: Source,
  engine: Engine | null = null,
  options: PuzzlesOptions = {},
): AsyncIterableIterator<GameTree<Of>> {
  useAllNames();
  const given = new Options(options, PUZZLES);
  const trees = converted(puzzlesJob, (game) => treeFrom<Of>(game));
  const spec = { ...puzzlesJob.specOf(given), hasEngine: engine !== null };
  if (engine === null) refuseEngineOptions(given);
  return resultsOf(trees, spec, source, given, engine ? poolOf(engine, given) : undefined);
}
