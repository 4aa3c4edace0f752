// Names that see a game from one player's side.
import { COLORS } from "../../base/color.ts";
import { FieldName } from "../../game/scan/field_name.ts";
import { resultOf } from "../../record/summary.ts";
import { sourceNamed } from "../field_term.ts";
import { coerced, derived, ofFields, ofRecord, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { inBoth, type Name, ofMove } from "./name.ts";

export const PLAYER_TAGS: readonly FieldName[] = [new FieldName("White"), new FieldName("Black")];
const RATING_TAGS = [new FieldName("WhiteElo"), new FieldName("BlackElo")];

/** `away` is 0 for the player's own tag, and 1 for the opponent's. */
function nameOf(away: number): (view: AnyView) => Term {
  return ({ context }) => ofFields(() => context.record.field(PLAYER_TAGS[context.side ^ away]));
}

function ratingOf(away: number, label: string): (view: AnyView) => Term {
  return ({ context }) => {
    const field = ofFields(() => context.record.field(RATING_TAGS[context.side ^ away]));
    const at = coerced({ ...field, source: sourceNamed(label, context) }, "number")!;
    return derived("number", [field], at);
  };
}

function score({ context }: AnyView): Term {
  return ofRecord("number", () => {
    const winner = context.winner();
    if (winner !== undefined) return Number(winner === context.side);
    return resultOf(context.record) && 0.5 || undefined;
  });
}

function mine({ context }: AnyView): Term {
  return ofMove(
    "boolean",
    (ply) => (context.record.replay.at(0).turn ^ ((ply - 1) & 1)) === context.side,
  );
}

export const PLAYER_NAMES: readonly Name[] = [
  inBoth("player", "the player's name", nameOf(0)),
  inBoth("opponent", "the other side's", nameOf(1)),
  inBoth("rating", "the player's Elo", ratingOf(0, "rating")),
  inBoth("opponent_rating", "the other side's", ratingOf(1, "opponent_rating")),
  inBoth("color", '"white" or "black"', ({ context, isSwapped }) => ({
    type: "text",
    reads: "fields",
    at: () => COLORS[context.side ^ Number(isSwapped)],
  })),
  inBoth("score", "1, 0.5, 0 or missing", score),
  inBoth("mine", "the move that led here was the player's", mine),
].map((name) => ({ ...name, requires: "player" }));
