// Moves as typesetting and other languages leave them.
import { RuleError } from "../../base/errors.ts";
import { NO_SHAPE, readShape } from "../../chess/move_shape.ts";
import { moveOfShape } from "../../chess/read_move.ts";
import type { ChessState } from "../../chess/state.ts";
import { bytesOf } from "../../base/text/bytes.ts";
import { CHESS_FIGURINES } from "./diagram_symbols.ts";

const ENGLISH_LETTERS = "KQRBN";

/** Plain letters and digits for what typesetting makes of them. */
export function plainMoveText(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(/[‐-―−]/g, "-").replace(/[×х]/g, "x").replaceAll("½", "1/2");
}

/** A capital that the language lacks becomes "?", so that no English move is read by chance. */
export function inEnglishLetters(move: string, letters: readonly string[]): string {
  if (/^O-?O/.test(move)) return move;
  const english = (name: string): string => ENGLISH_LETTERS[letters.indexOf(name)];
  return move.replace(
    /(\p{Lu})(\p{Ll}?)/gu,
    (both, capital, next) =>
      english(both) ?? (english(capital) ?? (/[PXZ]/.test(capital) ? capital : "?")) + next,
  );
}

/** Whether a word is a move but for a piece letter that English does not have. */
export function hasForeignLetter(move: string): boolean {
  return /^(?![KQRBNP])\p{Lu}\p{Ll}?[a-h1-8]?[-x:]?[a-h][1-8]|[18]=?(?![QRBN])\p{Lu}/u.test(move);
}

/** Reads a move with figurines, long dashes, or an assessment attached. */
export function readTypesetMove(state: ChessState, text: string): number {
  const plain = plainMoveText(text)
    .replace(/[♔-♟]\ufe0e?/g, (figurine) => "PNBRQK"[CHESS_FIGURINES.indexOf(figurine[0]) % 6])
    .replace(/(?<=[1-8])ep?$|(?<=[1-8OQRBN])[-+=/!?#†‡±∓∞⩲⩱□⁉‼⁈⁇,]+$/, "");
  const bytes = bytesOf(plain);
  const shape = readShape(bytes, 0, bytes.length);
  if (shape === NO_SHAPE) throw new RuleError("is not a chess move");
  return moveOfShape(state, shape);
}
