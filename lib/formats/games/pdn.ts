import { WHITE } from "../../board/color.ts";
import { quoted } from "../../board/printable.ts";
import { findLegalMoves } from "../../draughts/legal_moves.ts";
import { MoveList } from "../../draughts/move_list.ts";
import { matchDraughtsMove, suggestMoves } from "../../draughts/read_move.ts";
import { RULE_SET_NAMES, RULE_SETS } from "../../draughts/rule_sets.ts";
import { DraughtsState } from "../../draughts/state.ts";
import { type Variant, variantOf } from "../../draughts/variant.ts";
import { describeDraughtsMove } from "../../draughts/write_move.ts";
import { Fault } from "../fault.ts";
import { readDraughtsFen, setDraughtsStart } from "../fen/draughts_fen.ts";
import { RULES_NEEDED } from "../options.ts";
import type { Reading } from "../reading.ts";
import type { GameText } from "./game_text.ts";
import { longestLivedMoves } from "./pdn_ambiguity.ts";
import type { Replay } from "./reader.ts";
import { tagValueStart } from "./tags.ts";
import { plainMoveText } from "./words.ts";

export class PdnReplay implements Replay {
  readonly rulesTag = "gametype";
  readonly #reading: Reading;
  #variant: Variant = variantOf("english");
  readonly #state = new DraughtsState(this.#variant);
  readonly #moves = new MoveList();
  #move = 0;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** Only a GameType's first number is read, since files often get the rest wrong. */
  setRules(game: GameText, tag: number): void {
    const reading = this.#reading, given = reading.options.draughtsRules;
    const gameType = tag < 0 ? "" : game.tag(tag)[1];
    const tagged = RULE_SET_NAMES.find((name) =>
      RULE_SETS[name].gameTypes.includes(parseInt(gameType))
    );
    const name = given ?? tagged;
    if (name === undefined) {
      if (gameType === "") throw new Fault(`${RULES_NEEDED} or a GameType tag`, reading.input.mark);
      throw new Fault(
        `GameType ${quoted(gameType)} is not supported; name the rules with --rules`,
        game.tagStart(tag),
      );
    }
    if (tagged !== undefined && tagged !== name) {
      reading.warnOnce(
        `the GameType tag says ${tagged}, but the game is read as ${name}`,
        game.tags.line(tag),
      );
    }
    this.#variant = variantOf(name);
  }

  setUp(game: GameText, tag: number): void {
    const { input: { bytes, mark }, options } = this.#reading;
    if (tag < 0) {
      return setDraughtsStart(this.#state, this.#variant, mark);
    }
    this.#state.reset(this.#variant, options.turn ?? WHITE);
    readDraughtsFen(bytes, tagValueStart(bytes, game.tagStart(tag)), this.#state);
  }

  play(game: GameText, move: number): void {
    const state = this.#state, moves = findLegalMoves(state, this.#moves);
    let fitting = matchDraughtsMove(state, moves, plainMoveText(game.moveText(move)));
    if (fitting.length > 1) fitting = longestLivedMoves(state, moves, fitting, game, move + 1);
    if (fitting.length > 1) {
      this.#reading.sink.warning(
        `game ${this.#reading.index}: ${quoted(game.moveText(move))} at ply ${move + 1} may be ` +
          `${
            suggestMoves(state, moves, fitting)
          }, and the rest of the game fits either; the first is taken`,
        game.moves.line(move),
      );
    }
    this.#move = fitting[0];
    moves.apply(this.#move, state);
  }

  lastMove(): string {
    return describeDraughtsMove(this.#variant, this.#moves, this.#move).pdn;
  }

  emit(): void {
    this.#reading.sink.draughts(this.#state, this.#reading);
  }
}
