// Reads back what `JSON.stringify` makes of a position.
import { COLORS } from "../base/color.ts";
import { ParseError } from "../base/errors.ts";
import type { Family } from "../base/family.ts";
import { optionName } from "../base/options.ts";
import { quoted } from "../base/printable.ts";
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { openAnyReader } from "../formats/decode/all_readers.ts";
import { decodeOnePosition } from "../formats/decode/one_position.ts";
import { draughtsFen } from "../formats/notation/write_fen.ts";
import { resolveNames } from "../formats/read_settings.ts";
import { familyAdvice, type Settings } from "../formats/settings.ts";
import { type Position, wrap } from "./position.ts";
import type { PositionJson } from "./position_data.ts";

const START = /^\s*\{/;
const LONGEST_JSON = 2000;
const KEY = /^(?:game|rules|turn|rows|castling|enPassant|halfmoves|fullmoves|kingRuns)$/;

/** The data of a position, or of its JSON. An object with any other key is a row, and not this. */
export function positionJsonIn(given: string | PositionJson): PositionJson | undefined {
  let data = given as PositionJson;
  if (typeof given === "string") {
    if (given.length > LONGEST_JSON || !START.test(given)) return undefined;
    try {
      data = JSON.parse(given);
    } catch {
      return undefined;
    }
  }
  const fits = Array.isArray(data?.rows) && (data.game === "chess" || data.game === "draughts");
  return fits && Object.keys(data).every((key) => KEY.test(key)) ? data : undefined;
}

function refusal(reason: string): ParseError {
  return new ParseError(`this position's JSON ${reason}`, { line: 1, column: 1 });
}

function decode(data: PositionJson, settings: Settings): ChessState | DraughtsState {
  const read = (text: string): ChessState | DraughtsState =>
    decodeOnePosition(openAnyReader, settings, text, "give one", "last");
  const { rows, turn, castling = "-", enPassant, halfmoves = 0, fullmoves = 1, kingRuns } = data;
  if (data.game === "chess") {
    const placement = rows.join("/").replace(/\.+/g, (run) => String(run.length));
    return read([placement, turn[0], castling, enPassant ?? "-", halfmoves, fullmoves].join(" "));
  }
  const state = read(rows.join("\n")) as DraughtsState;
  return kingRuns === undefined ? state : read(`${draughtsFen(state)}:${kingRuns}`);
}

export function positionOfJson<Of extends Position>(
  family: Family,
  data: PositionJson,
  given: Settings,
): Of {
  const { game, rules } = data;
  const turn = COLORS.indexOf(data.turn);
  if (game !== family) throw refusal(`is of ${game}; ${familyAdvice(given, game as Family)}`);
  if (turn < 0) throw refusal('needs a turn of "white" or "black"');
  if (typeof rules !== "string") throw refusal("needs the name of its rules");
  const { chess960, draughtsRules } = resolveNames(family, rules, undefined);
  if (given.chess960 && !chess960 || (given.draughtsRules ?? draughtsRules) !== draughtsRules) {
    throw refusal(`has the rules ${quoted(rules)}, but ${optionName(given, "rules")} names others`);
  }
  const position = wrap<Of>(decode(data, { family, chess960, draughtsRules, turn }));
  // The readers forgive and mend much, which here would give a position other than the stored one.
  const written = position.toJSON();
  const changed = (Object.keys(data) as (keyof PositionJson)[])
    .find((key) => JSON.stringify(data[key]) !== JSON.stringify(written[key]));
  if (changed !== undefined) throw refusal(`has a wrong value for ${changed}`);
  return position;
}
