import { RuleError } from "../../board/errors.ts";
import { quoted } from "../../board/printable.ts";
import { requirePlayable } from "../../chess/check.ts";
import { applyMove } from "../../chess/move.ts";
import { NOT_A_MOVE, readChessMove } from "../../chess/read_move.ts";
import { ChessState } from "../../chess/state.ts";
import { writeSan } from "../../chess/write_move.ts";
import { bytesOf } from "../bytes.ts";
import { Fault } from "../fault.ts";
import { readChessFen, setChessStart } from "../fen/chess_details.ts";
import { CHESS_FIGURINES } from "../grid/symbols.ts";
import type { Reading } from "../reading.ts";
import type { GameText } from "./game_text.ts";
import type { Replay } from "./reader.ts";
import { tagValueStart } from "./tags.ts";
import { plainMoveText } from "./words.ts";

const CLASSICAL =
  /^(?:|\?|standard|normal|chess|classical|orthodox|fromposition|setup|odds(?:chess)?)$/;
const CHESS_960 = /^(?:chess960|960|fischerr?andom(?:chess)?|frc|freestyle(?:chess)?)$/;

/** Reads a move as typesetting leaves it: with figurines, long dashes, or an assessment attached. */
export function readTypesetMove(state: ChessState, text: string): number {
  const plain = plainMoveText(text)
    .replace(/[♔-♟]\ufe0e?/g, (figurine) => "PNBRQK"[CHESS_FIGURINES.indexOf(figurine[0]) % 6])
    .replace(/(?<=[1-8])ep?$|(?<=[1-8OQRBN])[-+=/!?#†‡±∓∞⩲⩱□⁉‼⁈⁇,]+$/, "");
  const bytes = bytesOf(plain);
  const move = readChessMove(state, bytes, 0, bytes.length);
  if (move === NOT_A_MOVE) throw new RuleError("is not a chess move");
  return move;
}

export class PgnReplay implements Replay {
  readonly rulesTag = "variant";
  readonly #reading: Reading;
  readonly #state = new ChessState();
  readonly #before = new ChessState();
  /** Only those who see every move ask for its name. */
  readonly #keepsBefore: boolean;
  #move = 0;
  #chess960 = false;

  constructor(reading: Reading) {
    this.#reading = reading;
    this.#keepsBefore = reading.options.plies !== "last";
  }

  setRules(game: GameText, tag: number): void {
    this.#chess960 = this.#reading.options.chess960 === true;
    if (tag < 0) return;
    const variant = game.tag(tag)[1];
    const name = variant.toLowerCase().replace(/[\s_-]/g, "");
    if (CHESS_960.test(name)) this.#chess960 = true;
    else if (!CLASSICAL.test(name)) {
      throw new Fault(
        `the variant ${quoted(variant)} is not supported, only chess and Chess960`,
        game.tagStart(tag),
      );
    }
  }

  setUp(game: GameText, tag: number): void {
    const { input: { bytes }, options } = this.#reading;
    if (tag < 0) return setChessStart(this.#state, this.#chess960);
    this.#state.resetDetails(options.turn, this.#chess960);
    readChessFen(bytes, tagValueStart(bytes, game.tagStart(tag)), this.#state);
    if (game.moves.count > 0) requirePlayable(this.#state);
  }

  play(game: GameText, move: number): void {
    const state = this.#state;
    this.#move = readChessMove(
      state,
      this.#reading.input.bytes,
      game.moveStart(move),
      game.moveEnd(move),
    );
    if (this.#move === NOT_A_MOVE) this.#move = readTypesetMove(state, game.moveText(move));
    if (this.#keepsBefore === true) this.#before.copyFrom(state);
    applyMove(state, this.#move);
  }

  lastMove(): string {
    return writeSan(this.#before, this.#move);
  }

  emit(): void {
    this.#reading.sink.chess(this.#state, this.#reading);
  }
}
