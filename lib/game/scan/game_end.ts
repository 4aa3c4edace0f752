// What can be said of a game only once it has ended.
import { plainMoveText } from "../../notation/typeset.ts";
import { FEN_TAG, RESULT_TAG } from "./field_name.ts";
import type { GameText } from "./game_text.ts";

const WINNERS: Readonly<Record<string, string>> = {
  "1-0": "1-0",
  "2-0": "1-0",
  "0-1": "0-1",
  "0-2": "0-1",
  "1/2-1/2": "1/2-1/2",
  "1/2": "1/2-1/2",
  "1-1": "1/2-1/2",
};

/** "1-0", "0-1" or "1/2-1/2" for any spelling of a result, PDN's points included. */
export function standardResult(text: string | null | undefined): string | undefined {
  if (!text) return undefined;
  if (Object.hasOwn(WINNERS, text)) return WINNERS[text];
  const plain = plainMoveText(text).replace(":", "-").replace(/\s/g, "")
    .replace(/\b0[.,]5\b/g, "1/2");
  if (Object.hasOwn(WINNERS, plain)) return WINNERS[plain];
  const [, white, black] = /^(\d\d?)-(\d\d?)$/.exec(plain)?.map(Number) ?? [];
  if (!(white + black > 0)) return undefined;
  return white === black ? "1/2-1/2" : white > black ? "1-0" : "0-1";
}

/** Settles a game that has no result behind its moves. */
export function endWithoutResult(game: GameText, isAtEndOfInput: boolean): void {
  const { moves, tags } = game;
  const lastTag = tags.count - 1;
  const lastMove = moves.count - 1;
  if (isAtEndOfInput && lastMove < 0 && lastTag >= 0 && !game.isClosedTag(lastTag)) {
    return game.refuse("the file ends inside this tag", game.tagStart(lastTag), tags.line(lastTag));
  }
  const result = game.tagValue(RESULT_TAG)?.trim();
  if (result === undefined) return;
  // A double forfeit looks like castling, and a score in points like a draughts move.
  const isResult = lastMove >= 0 && game.numberedMove !== lastMove && /^\d+[-:]\d+$/.test(result) &&
    game.moveText(lastMove) === result;
  if (isResult) {
    game.result = result;
    moves.count--;
  } else if (lastMove >= 0 || isAtEndOfInput && game.findTag(FEN_TAG) < 0) {
    const line = lastMove < 0 ? tags.line(lastTag) : moves.line(lastMove);
    game.doubt("it has a Result tag, but no result after its moves; it may be cut short", line);
  }
}
