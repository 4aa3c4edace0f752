import { RuleError } from "../../../base/errors.ts";
import { optionName } from "../../../base/options.ts";
import { lineOf } from "../../../base/text/bytes.ts";
import { restoreLostCastling } from "../../../chess/castling.ts";
import { requirePlayable } from "../../../chess/check.ts";
import { applyMove } from "../../../chess/move.ts";
import {
  formOf,
  NO_HINT,
  NO_SHAPE,
  readShape,
  statedOrigin,
  TO_SQUARE,
} from "../../../chess/move_shape.ts";
import { moveOfShape } from "../../../chess/read_move.ts";
import { ChessState } from "../../../chess/state.ts";
import { sanBetween, writeSan } from "../../../chess/write_move.ts";
import { lostCastlingWarning, readChessFen, setChessStart } from "../../notation/chess_fen.ts";
import { hasForeignLetter, inEnglishLetters, readTypesetMove } from "../../notation/typeset.ts";
import { chessFen } from "../../notation/write_fen.ts";
import type { Settings } from "../../settings.ts";
import { VARIANT_TAG } from "../scan/field_name.ts";
import type { GameText } from "../scan/game_text.ts";
import { chessVariant, RULES_FIELD, unsupportedVariant } from "./chess_variants.ts";
import { GameReplay, tagFault } from "./game_replay.ts";

/** Full ranks of pawns before two like ranks of pieces. */
const OPENING_ARRAY = /^([rnbqk]{8})\/p{8}\/8\/8\/8\/8\/P{8}\/\1[ _]/i;

export class ChessReplay extends GameReplay<ChessState> {
  constructor(settings: Settings) {
    super(new ChessState(), settings);
  }

  protected setUp(game: GameText, fenTag: number): void {
    const { start, settings } = this;
    const chess960 = this.#namesChess960(game) || settings.chess960 === true;
    if (fenTag >= 0) {
      start.resetDetails(settings.turn, chess960);
      readChessFen(lineOf(game.valueAt(fenTag).trim()), 0, start);
    } else if (!this.surroundings.hasStart) return setChessStart(start, chess960);
    if (game.moves.count > 0) requirePlayable(start);
    if (chess960 || (start.lostCastling !== 0 && this.#showsChess960(game))) {
      restoreLostCastling(start);
    } else if (start.lostCastling !== 0) {
      game.doubt(lostCastlingWarning(settings), this.currentLine);
    }
  }

  #namesChess960(game: GameText): boolean {
    const outer = this.surroundings.field(VARIANT_TAG) ?? this.surroundings.field(RULES_FIELD);
    // A tag does not outweigh a row that names another variant.
    const tag = outer && chessVariant(outer) === "other" ? -1 : game.findTag(VARIANT_TAG);
    const text = tag >= 0 ? game.valueAt(tag) : outer;
    if (text === undefined) return false;
    const variant = chessVariant(text);
    if (variant === "other" || (variant === "unknown" && tag >= 0)) {
      throw tagFault(unsupportedVariant(text, "chess", this.settings), game, tag);
    }
    return variant === "chess960";
  }

  /** Whether the game opens like one of Chess960, or castles by a right that only that allows. */
  #showsChess960(game: GameText): boolean {
    const { start } = this;
    if (OPENING_ARRAY.test(chessFen(start))) return true;
    for (let move = 0; move < game.moves.count; move++) {
      const [castles, long] = /^[O0]-[O0](-[O0])?/.exec(game.moveText(move)) ?? [];
      if (castles === undefined) continue;
      const side = start.turn ^ (move & 1);
      const below = (1 << (start.soleKing(side) & 7)) - 1;
      if (((start.lostCastling >> (side * 8)) & (long ? below : 0xff ^ below)) !== 0) return true;
    }
    return false;
  }

  protected readAndPlay(state: ChessState, game: GameText, at: number): number {
    const shape = this.#shapeOf(game, at);
    const move = shape === NO_SHAPE
      ? this.#readText(state, game.moveText(at))
      : moveOfShape(state, shape);
    applyMove(state, move);
    return move;
  }

  protected looksLikeMove(game: GameText, move: number): boolean {
    return this.#shapeOf(game, move) !== NO_SHAPE;
  }

  #shapeOf(game: GameText, at: number): number {
    if (this.settings.letters !== undefined) return NO_SHAPE;
    return game.moves.kind(at) || readShape(game.input.bytes, game.moveStart(at), game.moveEnd(at));
  }

  #readText(state: ChessState, text: string): number {
    const { letters } = this.settings;
    return readTypesetMove(state, letters ? inEnglishLetters(text, letters) : text);
  }

  playAgain(state: ChessState, move: number): void {
    applyMove(state, move);
  }

  playText(state: ChessState, text: string): string {
    const move = this.#readText(state, text);
    const name = writeSan(state, move);
    applyMove(state, move);
    return name;
  }

  readSetUp(): never {
    throw new RuleError("is a set-up, which PGN does not have");
  }

  override moveName(ply: number): string {
    this.keepHistory();
    const next = this.at(ply);
    const shape = this.hasText ? this.#shapeOf(this.loadedGame, ply - 1) : NO_SHAPE;
    // A move that was found with no hint needs none.
    const isUnrivalled = formOf(shape) === TO_SQUARE && statedOrigin(shape) === NO_HINT;
    return sanBetween(this.at(ply - 1), this.moveTo(ply), next, isUnrivalled);
  }

  protected override adviceOn(game: GameText): string {
    const { letters } = this.settings;
    for (let move = 0; letters === undefined && move < game.moves.count; move++) {
      if (!hasForeignLetter(game.moveText(move))) continue;
      return `; for another language's pieces, name them with ${
        optionName(this.settings, "letters")
      }, as KDTLS for German`;
    }
    return "";
  }
}
