// How an answer says which position it is for.
import { Phrase } from "../formats/byte_buffer.ts";
import type { RecordInfo } from "../formats/reading.ts";
import type { Output } from "./output.ts";
import type { Run } from "./run.ts";

const INDEX = new Phrase('{"index":');
const LINE = new Phrase(',"line":');

/** "Game #3, ply 12 (Nf6)", or "Game #3" where there is no move to name. */
export function positionLabel({ index, game }: RecordInfo, everyMove: boolean): string {
  return everyMove && game
    ? `Game #${index}, ply ${game.ply} (${game.lastMove()})`
    : `Game #${index}`;
}

export class Answers {
  readonly isJson: boolean;
  readonly #everyMove: boolean;
  readonly #output: Output;

  constructor({ args, output }: Run) {
    this.isJson = args.has("json");
    this.#everyMove = args.has("every-move");
    this.#output = output;
  }

  /** Whether the answer is for one of a game's moves. */
  namesMove(record: RecordInfo): boolean {
    return record.game !== undefined && this.#everyMove;
  }

  /** Starts a plain answer. Only an answer for one of a game's moves gets a label. */
  startLine(record: RecordInfo): void {
    if (this.namesMove(record)) this.#output.text(`${positionLabel(record, true)}: `);
  }

  /** Opens a JSON object with the fields that all answers have. */
  startObject(record: RecordInfo): void {
    const output = this.#output, { game } = record;
    output.phrase(INDEX);
    output.integer(record.index);
    output.phrase(LINE);
    output.integer(record.line);
    if (this.#everyMove && game) output.text(`,"ply":${game.ply},"move":"${game.lastMove()}"`);
  }

  line(record: RecordInfo, text: string): void {
    this.startLine(record);
    this.#output.text(`${text}\n`);
  }

  object(record: RecordInfo, fields: object): void {
    this.startObject(record);
    this.#output.text(`,${JSON.stringify(fields).slice(1)}\n`);
  }
}
