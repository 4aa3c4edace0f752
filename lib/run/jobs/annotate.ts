// Puts an engine's scores and lines into one game's tree.
import { WHITE } from "../../base/color.ts";
import type { Options } from "../../base/options.ts";
import { quoted } from "../../base/printable.ts";
import { negated, type Score } from "../../base/score.ts";
import { ChessState } from "../../chess/state.ts";
import { isStalemate } from "../../chess/status.ts";
import {
  positionsAlong,
  type ScoredLine,
  type SearchLimits,
  searchLimitsOf,
  type Session,
} from "../../engines/engine.ts";
import { requireFitForUci } from "../../engines/uci.ts";
import { gradeOf } from "../../formats/game/tree/chances.ts";
import { plainComment } from "../../formats/game/tree/notes.ts";
import { withoutScore } from "../../formats/game/tree/scores.ts";
import type { Notes, TreeMove, Variation } from "../../formats/game/tree/tree.ts";
import { treeOf } from "../../formats/game/tree/whole_game.ts";
import type { Tag } from "../../formats/game/write/tag_list.ts";
import type { WholeGame } from "../../formats/game/write/write_game.ts";
import { type AnyState, listMoves, namesOfLine } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { gameToWrite, warnerFor } from "./convert.ts";
import { type Job, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";

const MOST_LINE_PLIES = 12;

/** These commands tell a later run which lines and NAGs are an engine's, and so may be replaced. */
const LINE_MARK = "[%kibitz line]";
/** This one tells the judgement names that the scores blame a move which the engine would play too. */
const BEST_MARK = "[%kibitz best]";
const MARKS = /\[%kibitz (?:line|best|\$(\d))\]/g;

export interface AnnotateSpec extends QuerySpec {
  readonly limits: SearchLimits;
}

/** A game, with its main line's moves as the rules have them. */
export interface GameToAnalyse extends WholeGame<AnyState> {
  readonly played: readonly number[];
}

interface Analysed {
  readonly state: AnyState;
  /** For White. A position that is lost has none. */
  readonly score: Score | undefined;
  /** A finished position has none. */
  readonly best?: ScoredLine;
}

async function analyseLine(
  { start, played }: GameToAnalyse,
  limits: SearchLimits,
  { engine, onPosition }: Session,
): Promise<Analysed[]> {
  const analysed: Analysed[] = [];
  await engine.newGame(start);
  for (const position of positionsAlong(start, played)) {
    const { state } = position;
    if (listMoves(state).length > 0) {
      const [best] = await engine.analyse(position, limits);
      const score = state.turn === WHITE ? best.score : negated(best.score);
      analysed.push({ state, score, best });
      onPosition();
    } else {
      const isDrawn = state instanceof ChessState && isStalemate(state);
      analysed.push({ state, score: isDrawn ? { pawns: 0 } : undefined });
    }
  }
  return analysed;
}

/** The start of the engine's line, with the moves' standard names. */
function namedLine({ state, best }: Analysed, warn: (reason: string) => void): TreeMove[] {
  if (best?.moves.length === 0) {
    warn(`the engine's move ${quoted(best.firstName)} is illegal, and is left out`);
  }
  return namesOfLine(state, best?.moves.slice(0, MOST_LINE_PLIES) ?? []).map((move) => ({ move }));
}

/** A marked line that somebody has added to is theirs. */
function isEnginesLine(line: Variation): boolean {
  const last = line.moves.at(-1);
  return last?.comments?.join() === LINE_MARK && !line.commentsAfter?.length &&
    [line, ...line.moves].every((notes) =>
      !notes.nags?.length && !notes.variations?.length &&
      (notes === last || !notes.comments?.length)
    );
}

/** Takes out every score, and what an earlier run added. The first comment keeps its place, even if empty. */
function clearNotes(notes: Notes): void {
  const cleared = (comments: string[] | undefined, keepsFirst: boolean): string[] | undefined =>
    comments?.flatMap((comment, at) => {
      const rest = withoutScore(comment).replace(MARKS, (_, nag) => {
        notes.nags = notes.nags?.filter((other) => other !== Number(nag));
        return " ";
      });
      const text = plainComment(rest);
      return text !== "" || comment === "" || (keepsFirst && at === 0) ? [text] : [];
    });
  notes.comments = cleared(notes.comments, true);
  for (const line of notes.variations ?? []) {
    line.commentsAfter = cleared(line.commentsAfter, false);
  }
  notes.variations = notes.variations?.filter((line) => !isEnginesLine(line));
}

/** The commands go into the first comment, since some readers take only one for a move. */
function addCommands(notes: Notes, score: Score | undefined, mark: string): void {
  const value = score &&
    (score.mate === undefined ? Number(score.pawns).toFixed(2) : `#${score.mate}`);
  const [first = "", ...others] = notes.comments ?? [];
  const text = [value && `[%eval ${value}]`, mark, first].filter(Boolean).join(" ");
  notes.comments = text === "" ? others.filter(Boolean) : [text, ...others];
}

/** Gives a faulty move its NAG and the better line, and returns the mark of a NAG that is new. */
function addFault(
  node: TreeMove,
  before: Analysed,
  after: Analysed,
  warn: (reason: string) => void,
): string {
  const grade = gradeOf(before, after);
  if (!grade) return "";
  const moves = namedLine(before, warn);
  // An engine may see the trouble with its own choice only one move later, but knows no better.
  if (moves[0]?.move === node.move) return BEST_MARK;
  if (moves.length > 0) {
    moves[moves.length - 1].comments = [LINE_MARK];
    node.variations = [{ moves }, ...node.variations ?? []];
  }
  if (node.nags?.includes(grade.nag)) return "";
  node.nags = [...node.nags ?? [], grade.nag];
  return `[%kibitz $${grade.nag}]`;
}

function withBestMove(tags: readonly Tag[], best: TreeMove | undefined): Tag[] {
  const isBest = ([name]: Tag): boolean => name.toLowerCase() === "bestmove";
  const others = tags.filter((tag) => !isBest(tag));
  const at = tags.findIndex(isBest);
  return best ? others.toSpliced(at < 0 ? tags.length : at, 0, ["BestMove", best.move]) : others;
}

/** Annotates a game's main line in place. */
async function wait(
  game: GameToAnalyse,
  spec: AnnotateSpec,
  session: Session,
): Promise<GameToAnalyse> {
  const { line, tags } = game;
  const { warn } = session;
  const positions = await analyseLine(game, spec.limits, session);
  clearNotes(line);
  addCommands(line, positions[0].score, "");
  line.moves.forEach((node, at) => {
    clearNotes(node);
    const mark = addFault(node, positions[at], positions[at + 1], warn);
    addCommands(node, positions[at + 1].score, mark);
  });
  if (line.moves.length > 0) return { ...game, warn };
  return { ...game, warn, tags: withBestMove(tags, namedLine(positions[0], warn)[0]) };
}

function start(spec: AnnotateSpec, ledger: Ledger<GameToAnalyse>): Task {
  function submitLine(record: InputRecord): void {
    const replay = record.gameReplay;
    if (replay.firstNewPly > replay.countPlies()) return;
    const tree = treeOf(replay, warnerFor(record, ledger));
    const played = tree.moves.map((_, at) => replay.moveTo(at + 1));
    const first = replay.at(0).clone();
    if (first instanceof ChessState) requireFitForUci(first);
    ledger.submit({ ...gameToWrite(record, first, tree, ledger), played });
  }

  const queries = new Queries(spec, ledger);
  const task = queries.task(queries.eachPassingLine(undefined, submitLine), { screens: true });
  return { ...task, skipsNotes: false };
}

function specOf(options: Options): AnnotateSpec {
  return {
    ...querySpecOf(options),
    limits: searchLimitsOf(options),
  };
}

export const job: Job<AnnotateSpec, GameToAnalyse> = { specOf, start, wait };
