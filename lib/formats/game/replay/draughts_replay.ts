import { BLACK, WHITE } from "../../../base/color.ts";
import { LimitError, RuleError } from "../../../base/errors.ts";
import { optionName } from "../../../base/options.ts";
import { quoted } from "../../../base/printable.ts";
import { lineOf } from "../../../base/text/bytes.ts";
import { Fault, GameFault } from "../../../base/text/fault.ts";
import { findLegalMoves } from "../../../draughts/legal_moves.ts";
import { MoveList } from "../../../draughts/move_list.ts";
import { matchDraughtsMove, readDraughtsMove, suggestMoves } from "../../../draughts/read_move.ts";
import type { DraughtsRulesName } from "../../../draughts/rule_sets.ts";
import { DraughtsState } from "../../../draughts/state.ts";
import { type Variant, variantOf } from "../../../draughts/variant.ts";
import { writePdnMove } from "../../../draughts/write_move.ts";
import { readDraughtsFen, setDraughtsStart, setMoveNumber } from "../../notation/draughts_fen.ts";
import { plainMoveText } from "../../notation/typeset.ts";
import { draughtsFen } from "../../notation/write_fen.ts";
import { rulesNeeded, type Settings } from "../../settings.ts";
import { GAME_TYPE_TAG } from "../scan/field_name.ts";
import type { GameText } from "../scan/game_text.ts";
import { unsupportedVariant } from "./chess_variants.ts";
import { GameReplay, type Surroundings, tagFault } from "./game_replay.ts";
import {
  type Convention,
  conventionsOf,
  fromBlacksSide,
  openingSide,
  rulesOfGameType,
  STANDARD,
  startOfGameType,
  UNSUPPORTED_TYPES,
} from "./game_type.ts";
import { longestLivedMoves } from "./pdn_ambiguity.ts";

export class DraughtsReplay extends GameReplay<DraughtsState> {
  readonly #moves = new MoveList();
  #convention = STANDARD;

  constructor(settings: Settings) {
    const variant = variantOf(settings.draughtsRules ?? "contest");
    super(new DraughtsState(variant).reset(variant, settings.turn ?? WHITE), settings);
  }

  override load(game: GameText | undefined, surroundings?: Surroundings, plies?: number): void {
    super.load(game, surroundings, plies);
    if (game === undefined || plies !== undefined || game.asides.count === 0) return;
    game.takeAsides(this.#repliesAmongAsides(game));
    super.load(game, surroundings);
  }

  /** Players write Black's moves in brackets. Such a move is legal as a reply, and no variation is. */
  #repliesAmongAsides(game: GameText): number[] {
    const replies: number[] = [];
    const plays = (state: DraughtsState, text: string): boolean => {
      try {
        this.#moves.apply(this.#match(state, text)[0], state);
        return true;
      } catch (error) {
        if (error instanceof RuleError) return false;
        throw error;
      }
    };
    try {
      const state = this.at(0).clone();
      for (let aside = 0, move = 0; aside < game.asides.count; aside++) {
        for (; move < game.asides.kind(aside); move++) {
          if (!plays(state, game.moveText(move))) return replies;
        }
        if (plays(state, game.asideText(aside))) replies.push(aside);
      }
    } catch (error) {
      // The game meets the same fault when it is played.
      if (!(error instanceof GameFault || error instanceof LimitError)) throw error;
    }
    return replies;
  }

  protected looksLikeMove(game: GameText, move: number): boolean {
    return /\d[-x:]\w/.test(game.moveText(move));
  }

  protected setUp(game: GameText, fenTag: number): void {
    this.#convention = STANDARD;
    if (fenTag < 0 && this.surroundings.hasStart) return;
    const tag = game.findTag(GAME_TYPE_TAG);
    const gameType = tag < 0 ? this.surroundings.field(GAME_TYPE_TAG) ?? "" : game.valueAt(tag);
    const variant = variantOf(this.#rulesOf(game, tag, gameType));
    const fen = fenTag < 0 ? undefined : game.valueAt(fenTag).trim();
    const setUp = (convention: Convention): void => {
      const start = fen ?? startOfGameType(gameType);
      const state = this.start.reset(variant, convention.turn ?? this.settings.turn ?? WHITE);
      this.#convention = convention;
      if (start === undefined) setDraughtsStart(state, variant, 0);
      else readDraughtsFen(lineOf(fen ? convention.rename?.(fen) ?? fen : start), 0, state);
      if (fen === undefined) state.turn = convention.turn ?? state.turn;
    };
    const conventions = likelyConventions(game, gameType, variant, fen);
    setUp(conventions.length === 1 ? conventions[0] : this.#bestOf(conventions, game, setUp));
    // PDN's FEN has no move number, so the moves tell it.
    if (fen !== undefined) setMoveNumber(this.start, game.firstNumber);
    if (fen !== undefined && game.moves.count === 0 && this.#convention.rename) {
      const reason = "its squares are renamed as the GameType tag says, and no move confirms that";
      game.doubt(reason, this.currentLine);
    }
  }

  #rulesOf(game: GameText, tag: number, gameType: string): DraughtsRulesName {
    const { settings } = this;
    const other = UNSUPPORTED_TYPES[parseInt(gameType)];
    if (other) throw tagFault(unsupportedVariant(other, "draughts", settings), game, tag);
    const tagged = rulesOfGameType(gameType);
    const name = settings.draughtsRules ?? tagged;
    if (name === undefined) {
      if (gameType === "") throw tagFault(`${rulesNeeded(settings)} or a GameType tag`, game, -1);
      const advice = `name the rules with ${
        optionName(settings, "rules")
      }, or go on past such games with ${optionName(settings, "keepGoing")}`;
      throw tagFault(`GameType ${quoted(gameType)} is not supported; ${advice}`, game, tag);
    }
    if (tagged !== undefined && tagged !== name) {
      const reason = `the GameType tag says ${tagged}, but the game is read as ${name}`;
      game.doubtOnce(reason, tag < 0 ? game.line : game.tags.line(tag));
    }
    return name;
  }

  /** Files often get a GameType's attributes wrong, so the one under which most moves are legal wins. */
  #bestOf(
    conventions: Convention[],
    game: GameText,
    setUp: (convention: Convention) => void,
  ): Convention {
    let best = conventions[0];
    let mostPlayed = -1;
    for (const convention of conventions) {
      let played = -1;
      try {
        setUp(convention);
        for (played = 0; played < game.moves.count; played++) {
          this.#moves.apply(this.#match(this.start, game.moveText(played))[0], this.start);
        }
        return convention;
      } catch (error) {
        if (!(error instanceof RuleError || error instanceof Fault)) throw error;
      }
      if (played > mostPlayed) [best, mostPlayed] = [convention, played];
    }
    return best;
  }

  /** A move's text in the rule set's own names. */
  #standardText(text: string): string {
    const plain = plainMoveText(text);
    const { rename } = this.#convention;
    // Numbers would run together where letters did not.
    return rename ? rename(plain.toLowerCase().replace(/(?<=\d)(?=[a-l])/g, "-")) : plain;
  }

  #match(state: DraughtsState, text: string): number[] {
    return matchDraughtsMove(state, findLegalMoves(state, this.#moves), this.#standardText(text));
  }

  protected readAndPlay(state: DraughtsState, game: GameText, move: number): number {
    let fitting = this.#match(state, game.moveText(move));
    if (fitting.length > 1) {
      const later = Array.from(
        { length: game.moves.count - move - 1 },
        (_, at) => this.#standardText(game.moveText(move + 1 + at)),
      );
      fitting = longestLivedMoves(state, this.#moves, fitting, later);
    }
    if (fitting.length > 1) {
      const choices = suggestMoves(state, this.#moves, fitting);
      const doubt = `${quoted(game.moveText(move))} at ply ${move + 1} may be ${choices}`;
      const outcome = "and the rest of the game fits either; the first is taken";
      game.doubt(`${doubt}, ${outcome}`, game.moves.line(move));
    }
    this.#moves.apply(fitting[0], state);
    return fitting[0];
  }

  playAgain(state: DraughtsState, move: number): void {
    findLegalMoves(state, this.#moves).apply(move, state);
  }

  playText(state: DraughtsState, text: string): string {
    const moves = findLegalMoves(state, this.#moves);
    const move = readDraughtsMove(state, moves, this.#standardText(text));
    const name = writePdnMove(state, moves, move);
    moves.apply(move, state);
    return name;
  }

  /** The legal moves among which `moveTo(ply)` stands. They are lent until the next call. */
  movesBefore(ply: number): MoveList {
    this.keepHistory();
    this.at(ply);
    return findLegalMoves(this.at(ply - 1), this.#moves);
  }

  override moveName(ply: number): string {
    const moves = this.movesBefore(ply);
    return writePdnMove(this.at(ply - 1), moves, this.moveTo(ply));
  }

  /** The side that wins by "1-0": the one that opens the game. Unnamed rules do not tell. */
  firstSideOfResults(): number | undefined {
    const { game, surroundings, settings } = this;
    const gameType = game?.tagValue(GAME_TYPE_TAG) ?? surroundings.field(GAME_TYPE_TAG) ?? "";
    const name = game === undefined || surroundings.hasStart
      ? this.start.variant.name
      : settings.draughtsRules ?? rulesOfGameType(gameType);
    return name && openingSide(name, gameType);
  }

  readSetUp(fen: string): { state: DraughtsState; fen: string } {
    const { variant } = this.at(0);
    const state = new DraughtsState(variant);
    readDraughtsFen(lineOf(this.#convention.rename?.(fen) ?? fen), 0, state);
    return { state, fen: draughtsFen(state) };
  }
}

/** The ways in which a game may be meant, the likeliest first. */
function likelyConventions(
  game: GameText,
  gameType: string,
  variant: Variant,
  fen: string | undefined,
): Convention[] {
  const stated = conventionsOf(gameType, variant);
  // From the opening position, a game that is legal in the standard names can keep those.
  const conventions = fen === undefined && stated[0]?.rename
    ? [STANDARD, ...stated]
    : [...stated, STANDARD];
  const hasMoves = game.moves.count > 0;
  if (hasMoves && variant.rules.start?.startsWith("B") && /^[a-l]/i.test(game.moveText(0))) {
    conventions.push(...fromBlacksSide(variant));
  }
  if (!fen?.startsWith("?")) return conventions;
  if (!hasMoves) return conventions.map(({ rename }) => ({ rename }));
  return conventions.flatMap(({ rename }) => [{ rename, turn: WHITE }, { rename, turn: BLACK }]);
}
