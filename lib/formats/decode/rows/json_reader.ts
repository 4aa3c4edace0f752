// JSON Lines, and documents: an array of objects, or an object around one such array.
import { MAX_JSON_BYTES, MAX_JSON_DEPTH } from "../../../base/limits.ts";
import { quoted } from "../../../base/printable.ts";
import { roleOfColumn } from "../../columns.ts";
import { fenFamily, GLIMPSE_BYTES, isComment } from "../../line_kinds.ts";
import type { FenFinder } from "../../notation/fen_finder.ts";
import type { FormatReader, ReaderContext } from "../../record/format.ts";
import type { Outbox } from "../../record/outbox.ts";
import { COMMA, OPEN_BRACE } from "../../../base/text/ascii.ts";
import { bytesOf, isBreak, skipBlanks, textOf } from "../../../base/text/bytes.ts";
import { Fault, PlacedFault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import { startsJson } from "../formats.ts";
import { JsonExtent } from "./json_extent.ts";
import { parseJson } from "./json_parse.ts";
import { isJsonObject, JsonRow } from "./json_row.ts";
import { RowRecords } from "./row_record.ts";

/** A game as text starts with a tag, or with its first move's number. */
const GAME_TEXT = /^[ \t\r\n]*(?:\[\w+\s+"|1\.)/;

function isGameText(value: unknown): value is string {
  return typeof value === "string" && GAME_TEXT.test(value);
}

export class JsonReader implements FormatReader {
  readonly #input: Input;
  readonly #outbox: Outbox;
  readonly #fens: FenFinder;
  readonly #records: RowRecords;
  readonly #row = new JsonRow();
  /** The value at the mark, while its end is looked for. */
  #extent: JsonExtent | undefined;
  #hasBegun = false;
  /** The record at hand, and whether it is a line of its own. */
  #start = 0;
  #end = 0;
  #isWholeLine = false;
  /** Whether it is a game's text alone, which is read as the `pgn` of an object. */
  #isText = false;

  constructor(context: ReaderContext) {
    this.#input = context.input;
    this.#outbox = context.outbox;
    this.#fens = context.kit.fens;
    this.#records = new RowRecords(context);
    context.input.allowRecordsOf(MAX_JSON_BYTES);
    context.outbox.record.source = () => this.#source();
  }

  drain(): void {
    const input = this.#input;
    while (input.at < input.end) {
      if (this.#extent === undefined && !this.#seekValue()) continue;
      this.#extent ??= new JsonExtent(input.at - input.mark, input.line);
      const extent = this.#extent;
      if (!extent.advance(input)) return input.requireShortRecord(input.end);
      this.#extent = undefined;
      const { at, line } = input;
      input.moveTo(input.mark + extent.offset, extent.line);
      this.#readValue(at, line, extent);
    }
  }

  /** Moves to the next value on this line, or else past the line. */
  #seekValue(): boolean {
    const input = this.#input;
    const { bytes, line } = input;
    input.setMark(input.at);
    let start = skipBlanks(bytes, input.at);
    if (bytes[start] === COMMA) start = skipBlanks(bytes, start + 1);
    const text = bytes[start] === OPEN_BRACE && this.#hasBegun
      ? "{"
      : input.textAt(start, GLIMPSE_BYTES).trim();
    if (text[0] === "{" || (text[0] === "[" && (this.#hasBegun || startsJson(text) !== false))) {
      input.moveTo(start, line);
      this.#hasBegun = true;
      return true;
    }
    input.nextLine(start);
    if (text === "") return false;
    if (isComment(text) || (!this.#hasBegun && !fenFamily(text))) {
      this.#outbox.skipTitle(text, line);
    } else this.#records.refuse(new Fault(`this is not JSON: ${quoted(text)}`, start), line);
    return false;
  }

  #readValue(start: number, line: number, extent: JsonExtent): void {
    const input = this.#input;
    const { mark, at: end } = input;
    let value: object;
    let list: object[] | undefined;
    let games: string[] | undefined;
    try {
      if (extent.isTooDeep) {
        throw new PlacedFault(`JSON may nest at most ${MAX_JSON_DEPTH} deep`, line, 1);
      }
      value = parseJson(textOf(input.bytes, start, end), line, () => input.columnOf(start, line));
      games = extent.texts.length > 0 ? this.#gamesIn(value, line) : undefined;
      list = games?.map((pgn) => ({ pgn })) ?? this.#listIn(value, line);
    } catch (error) {
      return this.#records.refuse(error, line);
    }
    this.#isWholeLine = !list && extent.line === line &&
      (mark === 0 || isBreak(input.bytes[mark - 1])) &&
      isBreak(input.bytes[skipBlanks(input.bytes, end)]);
    this.#isText = games !== undefined;
    if (list === undefined) return this.#readRecord(value, start, end, line);
    let at = 0;
    for (const { start, end, line } of games ? extent.texts : extent.elements) {
      // Another array of the wrapper may have strings too.
      if (games && JSON.parse(textOf(input.bytes, mark + start, mark + end)) !== games[at]) {
        continue;
      }
      this.#readRecord(list[at++], mark + start, mark + end, line);
    }
  }

  /** The texts of a document that is an array of games, or an object around one such array. */
  #gamesIn(value: object, line: number): string[] | undefined {
    const isGames = (member: unknown): member is string[] =>
      Array.isArray(member) && member.length > 0 && member.every(isGameText);
    if (Array.isArray(value)) return isGames(value) ? value : undefined;
    const members = Object.entries(value);
    // An array of moves may have "1. e4" as its only member.
    const lists = members.filter(([key, member]) =>
      isGames(member) && roleOfColumn(key) !== "moves"
    );
    if (lists.length !== 1) return undefined;
    const rest = members.filter((member) => member !== lists[0]);
    if (rest.some(([, member]) => Array.isArray(member) && member.some(isJsonObject))) {
      return undefined;
    }
    return this.#row.load(Object.fromEntries(rest), line).holdsRecord(this.#fens)
      ? undefined
      : lists[0][1];
  }

  /** The records of a document, or nothing for a value that is one record itself. */
  #listIn(value: object, line: number): object[] | undefined {
    const isList = (member: unknown): member is object[] =>
      Array.isArray(member) && member.every(isJsonObject);
    if (isList(value)) return value;
    if (Array.isArray(value)) {
      const isFen = (item: unknown): boolean => fenFamily(String(item).slice(0, 100)) !== undefined;
      const odd = value.findIndex((item) => !isGameText(item));
      if (odd >= 0 && value.some(isGameText) && !value.some(isFen)) {
        const text = quoted(JSON.stringify(value[odd]).replace(/^"|"$/g, ""));
        throw new PlacedFault(`item ${odd + 1} of this list of games is no game: ${text}`, line, 1);
      }
      if (!value.some(isJsonObject) && value.filter(isFen).length < 2) return undefined;
      const reason = 'the records of a JSON array are objects, as in [{"fen": "..."}]';
      throw new PlacedFault(reason, line, 1);
    }
    const arrays = Object.values(value).filter(Array.isArray);
    if (arrays.length === 0 || this.#row.load(value, line).holdsRecord(this.#fens)) {
      return undefined;
    }
    const lists = arrays.filter((array) => array.some(isJsonObject));
    if (lists.length === 0) {
      return arrays.length === 1 && isList(arrays[0]) && !this.#row.isGame ? [] : undefined;
    }
    if (lists.length === 1 && isList(lists[0])) return lists[0];
    const reason = "this JSON object has no single array of objects; pick one out, as jq does";
    throw new PlacedFault(reason, line, 1);
  }

  #readRecord(value: object, start: number, end: number, line: number): void {
    try {
      const column = (): number => this.#input.columnOf(start, line);
      const row = this.#row.load(value, line, column);
      if (!this.#records.load(row, false)) {
        const text = JSON.stringify(value).slice(0, GLIMPSE_BYTES);
        throw new PlacedFault(this.#records.complaint(row, text), line, column());
      }
    } catch (error) {
      return this.#records.refuse(error, line);
    }
    this.#start = start;
    this.#end = end;
    this.#outbox.begin(line);
    this.#outbox.deliver(end);
  }

  /** The record as a line of JSON Lines. Its numbers keep their digits. */
  #source(): Uint8Array {
    const input = this.#input;
    if (this.#isWholeLine) return input.bytes.subarray(input.mark, input.lineAfter(this.#end));
    const text = textOf(input.bytes, this.#start, this.#end);
    if (this.#isText) return bytesOf(`{"pgn":${text}}\n`);
    // The lookbehind tries each run of white space once, and not from each of its characters.
    return bytesOf(`${text.replace(/(?<!\s)\s*[\r\n]\s*/g, "")}\n`);
  }

  memory(): string | undefined {
    return this.#extent === undefined ? "" : undefined;
  }

  resume(): void {
    this.#hasBegun = true;
  }
}
