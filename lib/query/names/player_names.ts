// Names that see a game from one player's side.
import { COLORS } from "../../base/color.ts";
import { FieldName } from "../../formats/game/scan/field_name.ts";
import type { FieldValue } from "../../formats/record/fields.ts";
import { playerOf } from "../../formats/record/players.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import { sourceNamed } from "../field_term.ts";
import { coerced, isUnknownMark, ofFields, ofRecord, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { inBoth, type Name, ofMove } from "./name.ts";

const ELO_TAGS = [
  /* @__PURE__ */ new FieldName("WhiteElo"),
  /* @__PURE__ */ new FieldName("BlackElo"),
];
/** PDN's names for them. */
const RATING_TAGS = [
  /* @__PURE__ */ new FieldName("WhiteRating"),
  /* @__PURE__ */ new FieldName("BlackRating"),
];

/** `away` is 0 for the player's own tag, and 1 for the opponent's. */
function nameOf(away: number): (view: AnyView) => Term {
  return ({ context }) => ofFields("field", () => playerOf(context.record, context.side ^ away));
}

/** Pairing programs give an unrated player 0. */
function ratingIn(record: InputRecord, tag: FieldName): FieldValue | undefined {
  const value = record.field(tag);
  const isNone = value === undefined || Number(value) === 0 || isUnknownMark(String(value));
  return isNone ? undefined : value;
}

function ratingOf(away: number, label: string): (view: AnyView) => Term {
  return ({ context }) => {
    const field = ofFields("field", () => {
      const side = context.side ^ away;
      return ratingIn(context.record, ELO_TAGS[side]) ??
        ratingIn(context.record, RATING_TAGS[side]);
    });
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
  const term = ofMove("boolean", (ply) => view.moverTo(ply) === view.context.side);
  return { ...term, picksSide: true };
}

export const playerNames = (): Name[] =>
  [
    inBoth("player", "the player's name", nameOf(0)),
    inBoth("opponent", "the other side's", nameOf(1)),
    inBoth("rating", "the player's Elo", ratingOf(0, "rating")),
    inBoth("opponent_rating", "the other side's", ratingOf(1, "opponent_rating")),
    { ...inBoth("color", "the player's side", color), values: COLORS },
    inBoth("score", "1, 0.5, 0, a share such as 0.75 for 3-1, or missing", score),
    inBoth(
      "mine",
      "the move was the player's; write not mine for the opponent's",
      mine,
    ),
  ].map((name) => ({ ...name, requires: "player" }));
