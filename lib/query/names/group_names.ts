// Names that sum up a group of `tally`.
import type { FieldValue } from "../../formats/record/fields.ts";
import { isUnplayed } from "../../formats/record/termination.ts";
import {
  amountOf,
  constant,
  derived,
  fieldNumber,
  type Fold,
  isLongWhole,
  ofRecord,
  type Term,
  truthOf,
} from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

/** The rating difference for each score from 50% to 100%, by table 8.1.1 of FIDE's rating regulations. */
// deno-fmt-ignore
const RATING_DIFFERENCES = [
  0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166,
  175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401,
  422, 444, 470, 501, 538, 589, 677, 800,
];

/** The least and greatest may also be dates, rounds or text, but any other field that is a number is one. */
function extreme(call: Call): Term {
  const operand = call.operand();
  if (operand.type === "set") return call.number();
  if (operand.type !== "field" || operand.source?.isDate || operand.source?.isRound) return operand;
  return derived("field", [operand], (ply) => {
    const value = operand.at(ply) as FieldValue | undefined;
    // A number would round a long whole one, such as an id.
    return typeof value === "string" && isLongWhole(value) ? value : fieldNumber(value) ?? value;
  });
}

/** A game that lacks the scores or clocks has no total of them, and so does not lower a mean. */
function summand(call: Call): Term {
  const operand = call.operand();
  const number = operand.type === "text" || operand.type === "set"
    ? call.number()
    : amountOf(operand);
  const amount = { ...number, isOnce: operand.isOnce };
  const { isMeasured } = operand;
  if (!isMeasured || operand.measures !== "game") return amount;
  return { ...amount, at: (ply) => isMeasured(ply) ? amount.at(ply) : undefined };
}

function folding(fold: Fold, help: string, termOf: (call: Call) => Term): Name {
  return inBoth(`${fold}(X)`, help, (_, call) => call.aggregate(fold, () => termOf(call)));
}

/** As FIDE has it, only games that were played against rated opponents count. */
function performance({ context }: AnyView, call: Call): Term {
  const meanOf = (name: string): Term =>
    call.aggregate("avg", () => {
      const { at } = call.expand(name) as Term<"number">;
      const isRated = truthOf(call.expand("known(score) and known(opponent_rating)"));
      return ofRecord(
        "number",
        () => isRated(0) && !isUnplayed(context.record) ? at(0) : undefined,
      );
    });
  const [rating, score] = [meanOf("opponent_rating"), meanOf("score")] as Term<"number">[];
  return derived("number", [rating, score], () => {
    const [opponents, share] = [rating.at(0), score.at(0)];
    if (opponents === undefined || share === undefined) return undefined;
    const lead = Math.round(100 * share + 1e-9) - 50;
    return Math.round(opponents) + Math.sign(lead) * RATING_DIFFERENCES[Math.abs(lead)];
  });
}

export const groupNames = (): Name[] => [
  folding("sum", "the total of X in the group; a test counts as 1", summand),
  folding("avg", "its mean", summand),
  folding("median", "its middle value", summand),
  folding("min", "its least value", extreme),
  folding("max", "its greatest", extreme),
  inBoth("count", "its rows", (_, call) => call.aggregate("sum", () => constant("number", 1))),
  inBoth(
    "games",
    "its games",
    (_, call) => call.aggregate("sum", () => ofRecord("number", () => 1)),
  ),
  inBoth("each(TEXT)", "a group for each word of a list", (_, call) => {
    const operand = call.operand();
    return { ...derived(operand.type, [operand], operand.at), isList: true };
  }),
  { ...inBoth("performance", "the player's, by FIDE's table", performance), requires: "player" },
];
