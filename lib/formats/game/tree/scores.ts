// Engines' scores in comments: how programs spell them, and whose side they are for.
import { WHITE } from "../../../base/color.ts";
import { negated, type Score } from "../../../base/score.ts";
import type { GameText } from "../scan/game_text.ts";
import { commentAt, notesText, plainComment } from "./notes.ts";
import { plainCommandsOf } from "./plain_commands.ts";

/** An `%eval` command, an engine match's comment, or a field whose name says that it is White's. */
type Form = "command" | "match" | "white";

/** A score as it is written, before it is known whose side it is for. */
interface Reading {
  readonly score: Score;
  readonly form: Form;
  readonly hasDepth: boolean;
}

type Readings = readonly (Reading | undefined)[];

/** Whether a game's scores of each form are for the mover, and not for White. */
type Sides = Readonly<Record<Form, boolean>>;

const EVAL = /\[%eval\s+([-+]?)(?:[#M]([-+]?\d+)|(\d+(?:\.\d*)?|\.\d+))\s*([,/\]])/;
const EVAL_LIST = /\[%evp\s+(\d+)\s*,\s*\d+\s*,([^[\]]*)\]/;
const WHITE_VALUE = /(?<![^\s,])wv=([-+]?)(?:M(\d+)|(\d+(?:\.\d+)?))(?![^\s,])/;
/** Any commands, the expected moves in brackets, and then a score and its depth. */
const MATCH_SCORE =
  /^((?:\s*\[%[^[\]]*\]){0,9})\s*(\([^()]*\)\s*)?([-+]?)(?:[M#](\d+)|(\d+\.\d\d?))\/\d+(?:\/\d+)?(?![^\s,])/;
const MATCH_SECONDS = /^\s+(\d{1,9}(?:\.\d{1,6})?)(m?)s(?![^\s,])/;
const MAY_HAVE_SCORES = /%ev|wv=|\d\/\d/;

function signed(sign: string, score: Score): Score {
  return sign === "-" ? negated(score) : score;
}

function mateInPlies(plies: number): Score {
  return { mate: Math.ceil(plies / 2) };
}

/** ChessBase counts the way to mate down from 30000 or 32767. Those two themselves are no score. */
function distanceOf(centipawns: number): number | undefined {
  const size = Math.abs(centipawns);
  const distance = (size > 30000 ? 32767 : 30000) - size;
  return distance >= 0 && distance <= 500 ? distance : undefined;
}

function ofCentipawns(centipawns: number, countsMoves = false): Score | undefined {
  const distance = distanceOf(centipawns);
  if (distance === 0) return undefined;
  if (distance === undefined) return { pawns: centipawns / 100 + 0 };
  return signed(
    centipawns < 0 ? "-" : "+",
    countsMoves ? { mate: distance } : mateInPlies(distance),
  );
}

/** A match's score, and the text behind it. A player's score, such as "2.5/3", is none. */
function matchIn(comment: string): { parts: string[]; rest: string } | undefined {
  const parts = MATCH_SCORE.exec(comment);
  if (parts === null) return undefined;
  const [whole, , , sign, plies, pawns] = parts;
  const rest = comment.slice(whole.length);
  const isEngines = sign !== "" || plies !== undefined || pawns === "0.00" ||
    MATCH_SECONDS.test(rest) || /^\s+\d+\s+\d+\s*$/.test(rest) ||
    (pawns.at(-3) === "." && !/^\s+\p{L}/u.test(rest));
  return isEngines ? { parts, rest } : undefined;
}

/** The seconds that an engine match's comment gives for its move. */
export function matchSecondsIn(comment: string): number | undefined {
  const time = MATCH_SECONDS.exec(matchIn(comment)?.rest ?? "");
  return time ? Number(time[1]) / (time[2] ? 1000 : 1) : undefined;
}

function commandReading([, sign, mate, value, end]: string[]): Reading | undefined {
  const hasDepth = end !== "]";
  let score: Score | undefined;
  if (mate !== undefined) score = { mate: Number(mate) + 0 };
  else if (hasDepth && !value.includes(".")) score = ofCentipawns(Number(value));
  else score = { pawns: Number(value) };
  return score && { score: signed(sign, score), form: "command", hasDepth };
}

function readingIn(comment: string | undefined): Reading | undefined {
  if (comment === undefined) return undefined;
  const command = EVAL.exec(comment);
  if (command !== null) return commandReading(command);
  const field = WHITE_VALUE.exec(comment);
  const parts = field ?? matchIn(comment)?.parts;
  if (parts === undefined) return undefined;
  const [sign, plies, pawns] = parts.slice(-3);
  const score = plies === undefined ? { pawns: Number(pawns) } : mateInPlies(Number(plies));
  return { score: signed(sign, score), form: field ? "white" : "match", hasDepth: true };
}

/** The scores of ChessBase's `[%evp first ply,last ply,centipawns...]`, by ply. They are White's. */
function listIn(
  comment: string | undefined,
  firstMover: number,
): (ply: number) => Score | undefined {
  const [, first = "0", list = ""] = EVAL_LIST.exec(comment ?? "") ?? [];
  const entries = list.split(",").map((entry) => parseInt(entry));
  // In plies, the way to mate is odd just where the winner is to move. If not, the list counts moves.
  const countsMoves = entries.some((centipawns, at) => {
    const distance = distanceOf(centipawns);
    const isWinnersTurn = centipawns > 0 === isWhitesPly(Number(first) + at + 1, firstMover);
    return distance && distance % 2 !== Number(isWinnersTurn);
  });
  return (ply) => {
    const centipawns = entries[ply - Number(first)];
    return Number.isFinite(centipawns) ? ofCentipawns(centipawns, countsMoves) : undefined;
  };
}

function isWhitesPly(ply: number, firstMover: number): boolean {
  return (firstMover ^ ((ply - 1) & 1)) === WHITE;
}

/** From this many pawns, two engines seldom disagree on who is better. */
const CLEAR_LEAD = 0.75;
const DECISIVE_LEAD = 5;
/** A change of this many pawns in one move is a blunder. */
const JUMP = 1.5;

/** What neighbouring scores say of the usual way to read them. */
interface Evidence {
  /** The moves after which a clear lead stays with its side, and those after which it changes sides. */
  holds: number;
  swings: number;
  /** The swings towards the side that moved. */
  gains: number;
  /** The same two counts where neither lead is clear. */
  faintHolds: number;
  faintSwings: number;
  /** Whether the other way to read them has a blunder too. */
  hasJump: boolean;
  /** Whether a swing is between leads that are each worth a blunder. */
  hasWideSwing: boolean;
}

function evidenceOf(readings: Readings, form: Form, firstMover: number): Evidence {
  const found = {
    holds: 0,
    swings: 0,
    gains: 0,
    faintHolds: 0,
    faintSwings: 0,
    hasJump: false,
    hasWideSwing: false,
  };
  const leadAt = (ply: number): number | undefined => {
    const reading = readings[ply];
    if (reading?.form !== form) return undefined;
    const { mate, pawns = 0 } = reading.score;
    const size = mate === undefined ? pawns : mate * DECISIVE_LEAD;
    const lead = Math.max(-DECISIVE_LEAD, Math.min(DECISIVE_LEAD, size));
    return form === "match" && !isWhitesPly(ply, firstMover) ? -lead : lead;
  };
  for (let ply = 2; ply < readings.length; ply++) {
    const before = leadAt(ply - 1);
    const after = leadAt(ply);
    if (before === undefined || after === undefined) continue;
    if (Math.abs(before + after) >= JUMP) found.hasJump = true;
    if (before * after === 0) continue;
    const isSwing = before * after < 0;
    const lesser = Math.min(Math.abs(before), Math.abs(after));
    if (isSwing && lesser >= JUMP) found.hasWideSwing = true;
    if (lesser >= CLEAR_LEAD) {
      found[isSwing ? "swings" : "holds"]++;
      if (isSwing && after > 0 === isWhitesPly(ply, firstMover)) found.gains++;
    } else if (Math.max(Math.abs(before), Math.abs(after)) < CLEAR_LEAD) {
      found[isSwing ? "faintSwings" : "faintHolds"]++;
    }
  }
  return found;
}

const FEW_SWINGS = 3;
const MANY_SWINGS = 12;

/**
 * Whether a game's scores of one form are not for the usual side. Read for the wrong side, a lead
 * changes hands with every move. So it does in a run of blunders, but that is short, and starts
 * with a jump from scores that held.
 */
function isUnusual(readings: Readings, form: Form, firstMover: number): boolean {
  // The first position has no mover.
  if (form === "command" && readings[0]?.form === form) return false;
  const evidence = evidenceOf(readings, form, firstMover);
  const { holds, swings, gains, faintHolds, faintSwings, hasJump, hasWideSwing } = evidence;
  const alternates = faintSwings >= MANY_SWINGS && faintSwings > 2 * faintHolds;
  if (alternates && hasWideSwing && holds === 0) return true;
  if (swings < FEW_SWINGS || swings < 4 * holds) return false;
  // Commands without a depth are as Lichess writes them. Only the mover's gains cannot be real there.
  const isLikeLichess = !readings.some((reading) => reading?.form === form && reading.hasDepth);
  if (isLikeLichess && 2 * gains < swings) {
    return swings >= 2 * MANY_SWINGS || faintSwings > 2 * faintHolds + 2 * FEW_SWINGS;
  }
  if (swings >= MANY_SWINGS || (form === "command" && gains === swings)) return true;
  return faintSwings > 2 * faintHolds + 1 || (faintHolds === 0 && !hasJump);
}

function sidesOf(readings: Readings, firstMover: number): Sides {
  return {
    command: isUnusual(readings, "command", firstMover),
    match: !isUnusual(readings, "match", firstMover),
    white: false,
  };
}

function forWhite({ score, form }: Reading, sides: Sides, byWhite: boolean): Score {
  return sides[form] && !byWhite ? negated(score) : score;
}

/** Whether the move to a ply is in the main line. A variation's moves are among the game's notes. */
function isMainPly({ noteRanges, moves, notes }: GameText, ply: number): boolean {
  if (noteRanges === undefined || ply === 0) return true;
  const note = notes.firstFrom(moves.start(ply - 1));
  return note >= notes.count || notes.start(note) !== moves.start(ply - 1);
}

/** A game's scores for White, by ply. The game must have kept its notes. */
export function scoresOf(game: GameText, firstMover: number): (Score | undefined)[] {
  const plain = plainCommandsOf(game)?.scores;
  if (plain ? plain.length === 0 : !MAY_HAVE_SCORES.test(notesText(game))) return [];
  const readings: (Reading | undefined)[] = [];
  for (let ply = 0; ply <= game.moves.count; ply++) {
    const score = plain?.[ply];
    readings.push(
      plain
        ? score && { score, form: "command", hasDepth: false }
        : readingIn(commentAt(game, ply)),
    );
  }
  const sides = sidesOf(readings, firstMover);
  const listed = listIn(commentAt(game, 0), firstMover);
  return readings.map((reading, ply) => {
    if (reading) return forWhite(reading, sides, isWhitesPly(ply, firstMover));
    return isMainPly(game, ply) ? listed(ply) : undefined;
  });
}

/** Reads a tree's comments as scores for White, given its main line's comments by ply. */
export function scoreReader(
  comments: readonly string[],
  firstMover: number,
): (comment: string, mover: number, mainPly?: number) => Score | undefined {
  const sides = sidesOf(comments.map(readingIn), firstMover);
  const listed = listIn(comments[0], firstMover);
  return (comment, mover, mainPly) => {
    const reading = readingIn(comment);
    if (reading) return forWhite(reading, sides, mover === WHITE);
    return mainPly === undefined ? undefined : listed(mainPly);
  };
}

/** A comment without its `%eval` and `%evp` commands. A match's score stays, since a command outweighs it. */
export function withoutScore(comment: string): string {
  const rest = comment.replace(/\[%ev(?:al|p)\s[^[\]]*\]/g, " ");
  return rest === comment ? comment : plainComment(rest);
}

const READING_COMMANDS = /\[%(?:clk|clock|emt|egt|mct|eval|evp|timestamp)\s[^[\]]*\]/g;
/** The time and nodes behind an engine's score. Bare numbers count only where no words follow them. */
const ENGINE_TIME = /^(?: [\d:.]+m?s(?![^ ,])|(?: [\d:.]+){1,3}(?=,|$| \())?,?/;
const MOVE_OR_NUMBER =
  /^(?:\d+\.+)?(?:[A-Z]?[a-h]?[1-8]?[-x]?[a-h][1-8]=?[A-Za-z]?|[O0]-[O0](?:-[O0])?)?[+#]?$/;
/** The fields that an engine match writes beside its score. Only `pv` has several words, all moves. */
const MATCH_FIELDS =
  /(?<![^ ,])(?:pv=(?: ?(?:\d+\.+|[KQRBNa-hO][a-h1-8xO-]*[1-8O](?:=?[QRBNqrbn])?[+#]?)(?![^ ,]))*|(?:d|sd|pd|mt|tl|s|n|tb|h|ph|ev|wv|R50|Rd|Rr|mb)=[^ ,]*(?: kN\/s)?),?/g;

/** Drops the brackets at a text's start if they hold only moves, which the engine expected. */
function withoutExpectedMoves(text: string): string {
  return text.replace(
    /^ ?\(([^()]*)\)/,
    (whole, words: string) =>
      words.split(" ").every((word) => MOVE_OR_NUMBER.test(word)) ? "" : whole,
  );
}

/** A comment without what only its own game can mean: clocks, times and engines' scores. */
export function withoutReadings(comment: string): string {
  let text = plainComment(comment.replace(READING_COMMANDS, " "));
  const match = matchIn(text);
  if (match) {
    const [, commands, expected = ""] = match.parts;
    const behind = match.rest.replace(ENGINE_TIME, "");
    text = `${commands} ${withoutExpectedMoves(expected)} ${withoutExpectedMoves(behind)}`;
  }
  if (match || WHITE_VALUE.test(text)) text = text.replace(MATCH_FIELDS, " ");
  return plainComment(text);
}
