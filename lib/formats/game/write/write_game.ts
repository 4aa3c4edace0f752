// Games in the export forms of PGN and PDN.
import { WHITE } from "../../../base/color.ts";
import { RuleError } from "../../../base/errors.ts";
import { quoted } from "../../../base/printable.ts";
import type { ByteBuffer } from "../../../base/text/byte_buffer.ts";
import { ChessState } from "../../../chess/state.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import { setChessStart } from "../../notation/chess_fen.ts";
import { setDraughtsStart } from "../../notation/draughts_fen.ts";
import { pliesBefore } from "../../notation/packed_state.ts";
import { chessFen, draughtsFen, kingRunsField } from "../../notation/write_fen.ts";
import { chessVariant } from "../replay/chess_variants.ts";
import { conventionsOf, openingSide } from "../replay/game_type.ts";
import { standardResult } from "../scan/game_end.ts";
import type { Variation } from "../tree/tree.ts";
import { PDN_ENDINGS, settleResult } from "./pdn_result.ts";
import { type Tag, TagList } from "./tag_list.ts";
import { MovetextWriter } from "./write_movetext.ts";

export interface WholeGame<State> {
  readonly tags: readonly Tag[];
  readonly start: State;
  /** Its moves must have their standard names. */
  readonly line: Variation;
  readonly result: string | null;
  /** Whether PGN is fitted to other readers, as a row's is. */
  readonly isPortable?: boolean;
  readonly orders?: TagOrders;
  readonly warn: (reason: string) => void;
}

/** What the user has asked of the tags, which the writer would otherwise decide. */
export interface TagOrders {
  /** Tags that are among the game's. If one cannot be written so, the game is refused. */
  readonly set: readonly Tag[];
  /** The lower-case names of tags not to add, although the export form has them. */
  readonly dropped: ReadonlySet<string>;
  /** Hears of a dropped tag that is written, since the game cannot be read without it. */
  onKept(name: string): void;
}

/** Holds the finished tags to the user's orders. */
function obey(list: TagList, { set, dropped, onKept }: TagOrders): void {
  if (set.length === 0 && dropped.size === 0) return;
  for (const name of ["Result", "SetUp"]) {
    if (dropped.has(name.toLowerCase())) list.delete(name);
  }
  for (const name of ["FEN", "Variant", "GameType"]) {
    if (dropped.has(name.toLowerCase()) && list.get(name) !== undefined) onKept(name);
  }
  for (const [name, value] of set) {
    if (!/^(?:fen|setup|variant|gametype)$/i.test(name)) continue;
    const written = list.get(name);
    if (written === value || written === "Chess960" && chessVariant(value) === "chess960") continue;
    const reason = "which is not true of the game's start and rules";
    throw new RuleError(`${name} cannot be set to ${quoted(value)}, ${reason}`);
  }
}

const ROSTER: readonly Tag[] = [
  ["Event", "?"],
  ["Site", "?"],
  ["Date", "????.??.??"],
  ["Round", "?"],
  ["White", "?"],
  ["Black", "?"],
  ["Result", "*"],
];

let opening: ChessState | undefined;

export function isOpening(state: ChessState): boolean {
  if (opening === undefined) {
    opening = new ChessState();
    setChessStart(opening, false);
  }
  return state.equals(opening);
}

const PGN_ENDINGS = ["1-0", "0-1", "1/2-1/2"];

/** Whether the tags call for a FEN even of the opening position. A dropped FEN takes its SetUp along. */
function asksForFen(list: TagList, orders: TagOrders | undefined): boolean {
  if (orders?.dropped.has("fen")) list.delete("SetUp");
  return list.get("FEN") !== undefined || list.get("SetUp") === "1";
}

/** Whether a result cannot be read, or tells of a forfeit, which its standard spelling would not. */
function saysMoreThanPoints(result: string): boolean {
  return standardResult(result) === undefined || /[+=fkr]|^\s*-|-\s*$/i.test(result);
}

function writePgn(game: WholeGame<unknown>, start: ChessState, out: ByteBuffer): void {
  const { tags, line, result, warn, isPortable, orders } = game;
  const list = new TagList(tags);
  const tagged = list.get("Result");
  const standard = standardResult(tagged) ?? standardResult(result) ?? "*";
  if ((standardResult(result) ?? standard) !== standard) {
    warn(`its moves end in ${result}, but its Result tag says ${standard}, which is written`);
  }
  if (tagged && !/^[*?]$/.test(tagged) && saysMoreThanPoints(tagged)) list.setAside("Result");
  list.set("Result", standard);
  const variant = chessVariant(list.get("Variant") ?? "");
  if (variant !== "chess" && !(variant === "chess960" && start.chess960)) list.setAside("Variant");
  if (start.chess960) list.set("Variant", "Chess960");
  if (asksForFen(list, orders) || !isOpening(start)) {
    list.set("SetUp", "1");
    list.set("FEN", chessFen(start));
  }
  if (orders) obey(list, orders);
  const isWanted = ([name]: Tag): boolean => !orders?.dropped.has(name.toLowerCase());
  list.write(out, orders?.dropped.size ? ROSTER.filter(isWanted) : ROSTER);
  writeMovetext(start, line, standard, out, isPortable);
}

/** PDN 3.0 has only ASCII in a tag's name, and a capital first. Another letter becomes its code. */
function pdnTagName(name: string): string {
  if (/^[A-Z]\w*$/.test(name)) return name;
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "")
    .replace(/(?!\w)[\p{L}\p{N}]/gu, (letter) => `U${letter.codePointAt(0)?.toString(16)}`);
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}

function writePdn(game: WholeGame<unknown>, start: DraughtsState, out: ByteBuffer): void {
  const { tags, line, result, orders } = game;
  const { name, rules } = start.variant;
  const list = new TagList(tags.map(([name, value]) => [pdnTagName(name), value]));
  if (rules.start === null) throw new RuleError(`PDN has no GameType for the ${name} rules`);
  const gameType = list.get("GameType") ?? "";
  const opener = openingSide(name, "");
  const otherNotation = rules.notation === "numeric" ? /,\s*[AS]\d/i : /,\s*[NS]\d/i;
  const isPlain = rules.gameTypes.includes(parseInt(gameType)) && !otherNotation.test(gameType) &&
    conventionsOf(gameType, start.variant).every(({ rename, turn }) => !rename && turn === opener);
  // A pool game that White opens must say so, since "1-0" credits the side that opens.
  const isWhitesPool = name === "pool" && openingSide(name, gameType) === WHITE;
  if (!isPlain) list.set("GameType", isWhitesPool ? "23,W,8,8,N2,0" : String(rules.gameTypes[0]));
  const usual = start.clone();
  const fen = draughtsFen(start) + kingRunsField(start);
  setDraughtsStart(usual, start.variant, 0);
  if (asksForFen(list, orders) || fen !== draughtsFen(usual)) {
    list.set("FEN", fen);
  }
  const ending = settleResult(list, result);
  if (orders) obey(list, orders);
  list.write(out, []);
  writeMovetext(start, line, ending, out);
}

export function writeMovetext(
  start: ChessState | DraughtsState,
  line: Variation,
  result: string,
  out: ByteBuffer,
  isPortable = false,
): void {
  // Other readers would take any other result for a move, so it stands only in its tag.
  const endings = start instanceof ChessState ? PGN_ENDINGS : PDN_ENDINGS;
  const ending = endings.includes(result) ? result : "*";
  if (start instanceof ChessState) {
    const style = { lineComment: ";", quotesUnplayable: isPortable, countAt: () => 0 };
    new MovetextWriter(out, style).write(line, pliesBefore(start), ending);
  } else {
    const countAt = (fen: string): number => Number(fen[0] !== start.variant.rules.start?.[0]);
    // PDN 3.0 writes a Thai capture with a dash.
    const spell = start.variant.name === "thai"
      ? (move: string): string => move.replace(/(?<=\d)x(?=\d)/g, "-")
      : undefined;
    const style = { lineComment: "%", countAt, spell };
    new MovetextWriter(out, style).write(line, pliesBefore(start), ending);
  }
}

/** Writes PGN or PDN, as the first position calls for. */
export function writeGame(game: WholeGame<ChessState | DraughtsState>, out: ByteBuffer): void {
  if (game.start instanceof ChessState) writePgn(game, game.start, out);
  else writePdn(game, game.start, out);
}
