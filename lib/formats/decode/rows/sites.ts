// Where the exports of Lichess, Lidraughts, Chess.com and Kaggle keep what PGN has in its tags.
import type { Family } from "../../../base/family.ts";
import { type DraughtsRulesName, RULE_SET_NAMES, RULE_SETS } from "../../../draughts/rule_sets.ts";
import { chessVariant, RULES_FIELD } from "../../game/replay/chess_variants.ts";
import { rulesOfGameType } from "../../game/replay/game_type.ts";
import { FieldName, fieldNamed, GAME_TYPE_TAG, VARIANT_TAG } from "../../game/scan/field_name.ts";
import { standardResult } from "../../game/scan/game_end.ts";
import type { Fields, FieldValue } from "../../record/fields.ts";
import type { InputRecord } from "../../record/record.ts";
import { hasListedNotes } from "./listed_notes.ts";
import type { Row } from "./row.ts";

interface Source {
  readonly row: Row;
  readonly family: Family;
  /** Whether "1-0" is a win for Black. */
  blackMovesFirst(): boolean;
}

type Supplier = (source: Source) => string | number | undefined;

/** The first text or number that the row has at one of these paths. */
function first(row: Fields, ...paths: string[]): string | number | undefined {
  for (const path of paths) {
    const value = row.value(fieldNamed(path));
    if (typeof value === "number" || (typeof value === "string" && value !== "")) return value;
  }
}

function hasPlayers(row: Row): boolean {
  return typeof row.value(fieldNamed("players")) === "object";
}

function isFromLichess(row: Row): boolean {
  return first(row, "createdAt") !== undefined && hasPlayers(row);
}

/** The ways in which data sets name something of a side's. */
function spellings(side: string, word: string): string[] {
  return [`${side}.${word}`, `${side}_${word}`, `${side} ${word}`, `${word}_${side}`];
}

function player(side: string): Supplier {
  const seat = `players.${side}`;
  const places = [
    `${seat}.user.name`,
    `${seat}.name`,
    `${side}.username`,
    `${side}_id`,
    ...spellings(side, "name"),
    ...spellings(side, "player"),
    `${side}_username`,
  ];
  return ({ row, family }) => {
    const name = first(row, ...places);
    const site = family === "chess" ? "lichess" : "Lidraughts";
    if (name !== undefined || !isFromLichess(row)) return name;
    const level = first(row, `${seat}.aiLevel`);
    if (level !== undefined) return `${site} AI level ${level}`;
    return first(row, `${seat}.userId`, `${seat}.user.id`) ?? "Anonymous";
  };
}

function rating(side: string): Supplier {
  const places = [
    `players.${side}.rating`,
    ...spellings(side, "rating"),
    ...spellings(side, "elo"),
  ];
  return ({ row }) => first(row, ...places) ?? (isFromLichess(row) ? "?" : undefined);
}

/** When a site's export says that its game began. */
export function startTimeOf(row: Fields): Date | undefined {
  // A spreadsheet may have given 1.50421E+12 a decimal comma.
  const number = (...paths: string[]): number =>
    Number(String(first(row, ...paths)).replace(",", "."));
  const time = number("createdAt", "created_at") || 1000 * number("start_time", "end_time");
  // A number outside the years 2001 to 2286 counts something else.
  return time >= 1e12 && time < 1e13 ? new Date(time) : undefined;
}

function date({ row }: Source): string | undefined {
  return startTimeOf(row)?.toISOString().slice(0, 10).replaceAll("-", ".");
}

const CHESS_COM_DRAW = /^(?:agreed|repetition|stalemate|insufficient|50move|timevsinsufficient)$/;

function result({ row, blackMovesFirst }: Source): string | undefined {
  const word = (path: string): string => String(first(row, path) ?? "").toLowerCase();
  const winner = word("winner") || ["white", "black"].find((s) => word(`${s}.result`) === "win");
  if (winner === "white" || winner === "black") {
    return (winner === "black") === blackMovesFirst() ? "1-0" : "0-1";
  }
  if (winner !== undefined) return winner === "draw" ? "1/2-1/2" : undefined;
  const status = word("status");
  if (/^(?:draw|stalemate)$/.test(status) || CHESS_COM_DRAW.test(word("white.result"))) {
    return "1/2-1/2";
  }
  if (!isFromLichess(row)) return undefined;
  // Lichess names no winner where the player with time left cannot mate, or claims only a draw.
  return /^(?:outoftime|timeout|insufficientmaterialclaim)$/.test(status) ? "1/2-1/2" : "*";
}

function timeControl({ row }: Source): string | number | undefined {
  const initial = first(row, "clock.initial");
  if (initial !== undefined) return `${initial}+${first(row, "clock.increment") ?? 0}`;
  const inMinutes = /^(\d+)\+(\d+)$/.exec(String(first(row, "increment_code")));
  if (inMinutes) return `${60 * Number(inMinutes[1])}+${inMinutes[2]}`;
  const hasNoClock = first(row, "daysPerTurn") !== undefined ||
    first(row, "speed") === "correspondence";
  return first(row, "time_control") ?? (hasNoClock ? "-" : undefined);
}

const LIDRAUGHTS_TYPES = new Map([["standard", 20], ["fromPosition", 20], ["frysk", 97]]);

function gameTypeOfVariant(variant: string): string | undefined {
  const rules = RULE_SET_NAMES.find((name) => name === variant.toLowerCase());
  return (rules ? RULE_SETS[rules].gameTypes[0] : LIDRAUGHTS_TYPES.get(variant))?.toString();
}

function gameType({ row, family }: Source): string | undefined {
  if (family === "chess") return undefined;
  const variant = String(first(row, "variant", "variant.key"));
  // Elsewhere "standard" may be any country's game.
  const isKnown = !LIDRAUGHTS_TYPES.has(variant) || hasPlayers(row);
  return isKnown ? gameTypeOfVariant(variant) : undefined;
}

/** The variant that a row names, as text or as an object. */
export interface RowVariant {
  readonly text: string;
  readonly kind: "usual" | "chess960" | "other";
}

const VARIANT_FIELDS = [VARIANT_TAG, RULES_FIELD, /* @__PURE__ */ new FieldName("variant.key")];

/** An unknown word may name an opening's variation, so it is a variant only in a site's own export. */
export function variantOfRow(row: Row, family: Family): RowVariant | undefined {
  let usual: RowVariant | undefined;
  for (const place of VARIANT_FIELDS) {
    const value = row.value(place);
    if (value === undefined || value === "") continue;
    const { key, name } = Object(value);
    const isObject = typeof value === "object";
    const text = String(isObject ? key ?? name ?? (Array.isArray(value) ? value : "") : value);
    const kind = chessVariant(text);
    const isPlayed = kind === "chess" || (family === "draughts" && gameTypeOfVariant(text));
    if (isPlayed) usual = { text, kind: "usual" };
    else if (kind === "chess960" && family === "chess") return { text, kind };
    else if (kind !== "unknown" || key !== undefined || isFromLichess(row)) {
      return { text, kind: "other" };
    }
  }
  return usual;
}

/** The standard tags that a row may supply, by their lower-case names. */
const STANDARD = new Map<string, { tag: string; supply: Supplier }>([
  ["white", { tag: "White", supply: /* @__PURE__ */ player("white") }],
  ["black", { tag: "Black", supply: /* @__PURE__ */ player("black") }],
  ["whiteelo", { tag: "WhiteElo", supply: /* @__PURE__ */ rating("white") }],
  ["blackelo", { tag: "BlackElo", supply: /* @__PURE__ */ rating("black") }],
  ["date", { tag: "Date", supply: date }],
  ["result", { tag: "Result", supply: result }],
  ["timecontrol", { tag: "TimeControl", supply: timeControl }],
  ["eco", { tag: "ECO", supply: ({ row }) => first(row, "opening.eco", "opening_eco") }],
  ["opening", { tag: "Opening", supply: ({ row }) => first(row, "opening.name", "opening_name") }],
  ["gametype", { tag: "GameType", supply: gameType }],
]);

/** Chess.com has links under `eco`, and under `white` and `black` while a game is being played. */
function isLink(value: string): boolean {
  return value.startsWith("https://");
}

/** A row's own fields, and the standard ones that neither it nor its game has. */
export class SiteFields implements Fields, Source {
  row!: Row;
  readonly family: Family;
  readonly #record: InputRecord;
  readonly #rules: DraughtsRulesName | undefined;

  constructor(record: InputRecord, rules: DraughtsRulesName | undefined) {
    this.family = record.family;
    this.#record = record;
    this.#rules = rules;
  }

  readonly blackMovesFirst = (): boolean => {
    if (this.family === "chess") return false;
    const rules = this.#rules ?? rulesOfGameType(String(this.#record.field(GAME_TYPE_TAG)));
    return rules !== undefined && RULE_SETS[rules].start?.startsWith("B") === true;
  };

  value(name: FieldName): FieldValue | undefined {
    const own = this.row.value(name);
    const standard = STANDARD.get(name.lowerCase);
    if (standard === undefined || isFilled(own)) return own;
    return this.#record.game?.tagValue(name) ?? this.#supplied(standard.supply) ?? own;
  }

  #supplied(supply: Supplier): string | number | undefined {
    const value = supply(this);
    const written = this.#record.game?.result;
    // The result behind the moves comes first, as it does in `resultOf`.
    const isWritten = supply === result && value !== undefined && written &&
      standardResult(written);
    return isWritten ? written : value;
  }

  others(withRecord?: boolean): [string, string][] {
    const others: [string, string][] = [];
    for (const { tag, supply } of STANDARD.values()) {
      const name = fieldNamed(tag);
      const value = this.#supplied(supply);
      if (value === undefined || isFilled(this.row.value(name))) continue;
      if (this.#record.game?.tagValue(name) === undefined) others.push([tag, String(value)]);
    }
    for (const [name, value] of this.row.others(withRecord)) {
      if (!withRecord && this.#record.game && hasListedNotes(this.row, name)) continue;
      const standard = isLink(value) ? STANDARD.get(name.toLowerCase()) : undefined;
      others.push([standard ? `${standard.tag}Url` : name, value]);
    }
    return others;
  }
}

function isFilled(value: FieldValue | undefined): boolean {
  if (typeof value === "string") return value !== "" && !isLink(value);
  return value !== undefined && typeof value !== "object";
}
