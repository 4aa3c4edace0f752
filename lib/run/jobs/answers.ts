// How an answer says which position it is for.
import type { Family } from "../../base/family.ts";
import type { Options } from "../../base/options.ts";
import { printableJson } from "../../base/printable.ts";
import { type ByteBuffer, Phrase } from "../../base/text/byte_buffer.ts";
import { isEveryPly, type Plies } from "../../formats/game/replay/plies.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { eachPosition, hasQuery, pliesOf, type QuerySpec, querySpecOf, type Visit } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const INDEX = new Phrase('{"index":');
const LINE = new Phrase(',"line":');

export interface AnswerSpec extends QuerySpec {
  /** Without them, the test chooses. */
  readonly plies: Plies | undefined;
  readonly isJson: boolean;
}

export function answerSpecOf(options: Options, family?: Family, advice?: string): AnswerSpec {
  return {
    ...querySpecOf(options, family, advice),
    plies: pliesOf(options),
    isJson: options.isOn("json"),
  };
}

/** "Game #3, ply 12 (Nf6)". */
export function plyLabel({ index, replay }: InputRecord, ply: number): string {
  const variation = replay.variation > 0 ? `, variation ${replay.variation}` : "";
  return `Game #${index}${variation}, ply ${ply}${ply === 0 ? "" : ` (${replay.moveName(ply)})`}`;
}

export class Answers {
  readonly isJson: boolean;
  readonly #spec: AnswerSpec;
  readonly #usualPly: Plies;
  readonly #labelsPlies: boolean;
  readonly #namesLines: boolean;
  readonly #namesPlies: boolean;
  readonly #ledger: Ledger<never>;
  readonly #out: ByteBuffer;
  readonly #pathKey: string;

  constructor(
    spec: AnswerSpec,
    ledger: Ledger<never>,
    { pathKey = "path", usualPly = "last" }: { pathKey?: string; usualPly?: Plies } = {},
  ) {
    const { isJson, settings: { variations = false } } = spec;
    // A test may pass over games and plies, so its answers name theirs.
    const plies = hasQuery(spec) ? "all" : spec.plies ?? usualPly;
    this.#spec = spec;
    this.#usualPly = usualPly;
    this.isJson = isJson;
    this.#labelsPlies = isEveryPly(plies) || variations;
    this.#namesLines = variations;
    this.#namesPlies = plies !== "last";

    this.#ledger = ledger;
    this.#out = ledger.out;
    this.#pathKey = pathKey;
  }

  /** The task that visits the chosen positions. A plain run does not load the query language. */
  async task<State extends AnyState>(
    visit: Visit<State>,
    promises: Partial<Task> = {},
  ): Promise<Task> {
    const spec = this.#spec;
    if (!hasQuery(spec)) {
      const answer = eachPosition(spec.plies ?? this.#usualPly, visit);
      const ignoresNumbers = !this.isJson && !this.#labelsPlies;
      return { skipsNotes: true, ignoresNumbers, answer, ...promises };
    }
    const { Queries } = await import("./queries.ts");
    const { chosenTask } = await import("./rows.ts");
    const queries = new Queries(spec, this.#ledger);
    const task = chosenTask(queries, spec.plies, this.#usualPly, visit as Visit<AnyState>);
    return { ...task, ...promises, ignoresNumbers: false, isSlow: task.isSlow || promises.isSlow };
  }

  /** Whether a plain answer is one of several for its record. */
  needsLabel(record: InputRecord): boolean {
    return this.#labelsPlies === true && record.game !== undefined;
  }

  startLine(record: InputRecord, ply: number): void {
    if (this.needsLabel(record)) this.#out.text(`${plyLabel(record, ply)}: `);
  }

  /** Opens a JSON object with the fields that all answers have. */
  startObject(record: InputRecord, ply: number): void {
    const out = this.#out;
    const { path } = this.#ledger;
    out.phrase(INDEX);
    out.integer(record.index);
    out.phrase(LINE);
    out.integer(record.line);
    if (path !== undefined) this.#fields({ [this.#pathKey]: path });
    if (this.#namesLines === true) this.#fields({ variation: record.replay.variation });
    if (this.#namesPlies === true && record.game !== undefined) {
      this.#fields({ ply, move: ply === 0 ? null : record.replay.moveName(ply) });
    }
  }

  #fields(fields: object): void {
    this.#out.text(`,${printableJson(fields).slice(1, -1)}`);
  }

  line(record: InputRecord, ply: number, text: string): void {
    this.startLine(record, ply);
    this.#out.text(`${text}\n`);
  }

  object(record: InputRecord, ply: number, fields: object): void {
    this.startObject(record, ply);
    this.#fields(fields);
    this.#out.text("}\n");
  }
}
