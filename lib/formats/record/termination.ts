// How a game ended, in the words of its site or arbiter.

import { cachedByName, FieldName, RESULT_TAG } from "../game/scan/field_name.ts";
import { marksForfeit } from "../game/scan/game_end.ts";
import { fieldText } from "./fields.ts";
import type { InputRecord } from "./record.ts";

export const TERMINATIONS = [
  "checkmate",
  "resignation",
  "time",
  "agreement",
  "stalemate",
  "threefold repetition",
  "insufficient material",
  "fifty moves",
  "abandoned",
  "adjudication",
  "rules infraction",
  "unplayed",
] as const;

/** PGN's "normal" is any end that the players or the board brought about. */
type Termination = typeof TERMINATIONS[number] | "normal";

/** The first that fits counts, so "timeout vs insufficient material" is a loss of time. */
const PHRASES: readonly [RegExp, Termination][] = [
  [/\btime(?:out|vs|\b)|outoftime|flag/, "time"],
  [/unplayed|not played|forfeit|default|walkover|no.?show|nostart|\bbye\b/, "unplayed"],
  [/stalemate/, "stalemate"],
  [/mate(?!rial)/, "checkmate"],
  [/resign/, "resignation"],
  [/agree/, "agreement"],
  [/repetition/, "threefold repetition"],
  [/insufficient/, "insufficient material"],
  [/50|fifty/, "fifty moves"],
  [/abandon|disconnect|stalled/, "abandoned"],
  [/adjudicat/, "adjudication"],
  [/infraction|illegal|cheat/, "rules infraction"],
  [/^(?:normal|draw)$/, "normal"],
];

/** PGN's tag, and then the keys of Lichess, Kaggle and Chess.com. */
const FIELDS = /* @__PURE__ */ "Termination status victory_status white.result black.result".split(
  " ",
)
  .map((name) => new FieldName(name));

const terminationIn = /* @__PURE__ */ cachedByName((text) => {
  // Chess.com starts with the winner's name, which may hold any of the words.
  const words = text.toLowerCase().trim().replace(/^.* won (?=by |on |- )/, "");
  return PHRASES.find(([pattern]) => pattern.test(words))?.[1];
});

/** Whether a game has a result but was never played. A list of results has no moves either, so only a mark tells. */
export function isUnplayed(record: InputRecord): boolean {
  return statedTermination(record) === "unplayed";
}

export function statedTermination(record: InputRecord): Termination | undefined {
  if (record.replay.variation > 0) return undefined;
  const hasMoves = record.replay.plies > 0;
  const result = fieldText(record.field(RESULT_TAG) ?? record.game?.result ?? "");
  if (!hasMoves && marksForfeit(result)) return "unplayed";
  for (const name of FIELDS) {
    const text = record.field(name);
    if (typeof text !== "string") continue;
    // Lichess's "timeout" is a player who has left. Its flag is "outoftime".
    const found = name.lowerCase === "status" && text === "timeout"
      ? "abandoned"
      : terminationIn(text);
    if (found === "unplayed" && hasMoves) return "abandoned";
    if (found === "abandoned" && !hasMoves) return "unplayed";
    if (found !== undefined) return found;
  }
}
