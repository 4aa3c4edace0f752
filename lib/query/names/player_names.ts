// Names that see a game from one player's side.
import { COLORS } from "../../base/color.ts";
import { FieldName } from "../../game/scan/field_name.ts";
import { sourceNamed } from "../field_term.ts";
import { coerced, ofFields, ofRecord, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { inBoth, type Name, ofMove } from "./name.ts";

export const PLAYER_TAGS: readonly FieldName[] = [
  /* @__PURE__ */ new FieldName("White"),
  /* @__PURE__ */ new FieldName("Black"),
];
const RATING_TAGS = [
  /* @__PURE__ */ new FieldName("WhiteElo"),
  /* @__PURE__ */ new FieldName("BlackElo"),
];

/** `away` is 0 for the player's own tag, and 1 for the opponent's. */
function nameOf(away: number): (view: AnyView) => Term {
  return ({ context }) =>
    ofFields("field", () => context.record.field(PLAYER_TAGS[context.side ^ away]));
}

function ratingOf(away: number, label: string): (view: AnyView) => Term {
  return ({ context }) => {
    const field = ofFields("field", () => context.record.field(RATING_TAGS[context.side ^ away]));
    const at = coerced({ ...field, source: sourceNamed(label, context) }, "number");
    return ofFields("number", (ply) => at?.(ply));
  };
}

function score({ context }: AnyView): Term {
  return ofRecord("number", () => context.pointsOf(context.side));
}

function color({ context, isSwapped }: AnyView): Term {
  return ofFields("text", () => COLORS[context.side ^ Number(isSwapped)]);
}

function mine(view: AnyView): Term {
  return ofMove("boolean", (ply) => view.moverTo(ply) === view.context.side);
}

export const playerNames = (): Name[] =>
  [
    inBoth("player", "the player's name", nameOf(0)),
    inBoth("opponent", "the other side's", nameOf(1)),
    inBoth("rating", "the player's Elo", ratingOf(0, "rating")),
    inBoth("opponent_rating", "the other side's", ratingOf(1, "opponent_rating")),
    inBoth("color", '"white" or "black"', color),
    inBoth("score", "1, 0.5, 0 or missing", score),
    inBoth("mine", "the move that led here was the player's", mine),
  ].map((name) => ({ ...name, requires: "player" }));
