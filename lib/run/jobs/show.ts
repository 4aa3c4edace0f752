import type { Options } from "../../base/options.ts";
import { shortened } from "../../base/printable.ts";
import { landingOf, NULL_MOVE, originOf } from "../../chess/move.ts";
import type { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { isEveryPly, type Plies } from "../../formats/game/replay/plies.ts";
import { EVENT_TAG, type FieldName } from "../../formats/game/scan/field_name.ts";
import { Review } from "../../formats/game/tree/review.ts";
import { fieldText } from "../../formats/record/fields.ts";
import { PLAYER_TAGS } from "../../formats/record/players.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Finished, Task } from "../../formats/record/task.ts";
import type { Program } from "../../query/program.ts";
import { chessPoint } from "../../render/chess_scene.ts";
import { draughtsPoint } from "../../render/draughts_scene.ts";
import type { Point, Scene, SceneOptions } from "../../render/scene.ts";
import { sceneOf } from "../../render/scene_of.ts";
import { drawSvg } from "../../render/svg.ts";
import { drawText } from "../../render/terminal.ts";
import { type Answer, type Goal, isOpenEndgame, solveFor } from "../../solve/solve.ts";
import { plyLabel } from "./answers.ts";
import {
  Combinations,
  goalAt,
  isLichessPuzzle,
  LONGEST_ANSWER,
  ownAnswer,
  solverAnswer,
} from "./exercises.ts";
import { eachPosition, type Job, pliesOf, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import { cellText } from "./row_text.ts";
import { chosenTask } from "./rows.ts";
import { goalOf } from "./solve.ts";
import { type Ordering, orderingOf, ranksOf } from "./ordering.ts";
import { type Candidate, Sorter } from "./sorter.ts";

export interface ShowSpec extends SceneOptions, Goal, QuerySpec, Ordering {
  /** Without them, the test chooses. */
  readonly plies: Plies | undefined;
  readonly medium: "text" | "colour" | "svg" | "sheet";
  /** A query, whose values take the place of the title. */
  readonly caption: string | undefined;
  /** A query, whose values are the answers. */
  readonly answer: string | undefined;
  readonly hasAnswers: boolean;
  readonly marksLastMove: boolean;
}

export interface Drawing {
  /** Its text, or for a sheet, which draws and numbers it, the scene. */
  readonly picture: string | Scene;
  readonly index: number;
  readonly line: number;
  readonly variation: number;
  /** Where a game gives several drawings. */
  readonly ply: number | undefined;
  readonly caption: string;
  readonly answer: string | undefined;
}

const NO_BETTER_MOVE = "some diagrams have no answer, since the game's move is a mistake and " +
  "it gives no better one; annotate adds those";
const LONGEST_TAG = 60;
const LONGEST_CAPTION = 200;

/** "White - Black, Event", as far as a game's tags or its row tell. */
function gameTitle(record: InputRecord): string {
  if (record.game === undefined) return "";
  const known = (names: readonly FieldName[]): string[] =>
    names.map((name) => shortened(fieldText(record.field(name) ?? "").trim(), LONGEST_TAG))
      .filter((value) => /[^?]/.test(value));
  return [known(PLAYER_TAGS).join(" - "), ...known([EVENT_TAG])].filter((part) => part !== "").join(
    ", ",
  );
}

function valuesText(columns: Program, ply: number, longest: number): string {
  const cells = columns.values(ply).map(cellText).filter((cell) => cell !== "");
  return shortened(cells.join(", "), longest);
}

/** The first and last square of the move that leads to a ply. */
function endsOfMove(record: InputRecord, ply: number): Point[] {
  const move = record.replay.moveTo(ply);
  if (record.family === "draughts") {
    const moves = record.draughts.movesBefore(ply);
    return [moves.originOf(move), moves.targetOf(move)].map(draughtsPoint);
  }
  if (move === NULL_MOVE) return [];
  return [originOf(move), landingOf(record.chess.at(ply - 1), move)].map(chessPoint);
}

function mediumOf(options: Options): ShowSpec["medium"] {
  options.requireWith("out", "svg");
  for (const name of ["answers", "answer", "title"]) options.requireWith(name, "sheet");
  if (!options.has("answer")) options.requireWith("depth", "answers");
  options.requireWith("exact", "answers");
  options.refuseBoth("flip", "moverBelow");
  options.refuseBoth("svg", "sheet");
  if (options.isOn("svg")) return "svg";
  return options.isOn("sheet") ? "sheet" : "text";
}

function specOf(options: Options): ShowSpec {
  const medium = mediumOf(options);
  const query = querySpecOf(options);
  const plies = pliesOf(options);
  return {
    ...query,
    settings: { ...query.settings, playsPuzzles: medium === "sheet" && plies !== 0 },
    ...goalOf(options),
    ...orderingOf(options),
    medium,
    plies,
    plain: medium === "sheet" || options.isOn("plain"),
    flip: options.isOn("flip"),
    moverBelow: options.isOn("moverBelow"),
    caption: options.text("caption"),
    answer: options.text("answer"),
    hasAnswers: options.isOn("answers"),
    marksLastMove: !options.isOn("plain"),
  };
}

function start(spec: ShowSpec, ledger: Ledger<Candidate<Drawing>>): Task {
  const { medium, settings } = spec;
  const queries = new Queries(spec, ledger);
  const usualPly = medium === "sheet" ? "first" : "last";
  const plies = spec.plies ?? (queries.test ? undefined : usualPly);
  const captions = spec.caption === undefined ? undefined : queries.columns(spec.caption);
  const answers = spec.answer === undefined ? undefined : queries.columns(spec.answer);
  const order = spec.sort === undefined ? undefined : queries.columns(spec.sort);
  const isEvery = plies !== undefined && isEveryPly(plies);
  /** Whether the test runs a search, so that a sheet's diagrams are of wins and combinations. */
  const seeksWins = medium === "sheet" && queries.test?.needs.time === true;
  let combinations = new Combinations();
  let lineAtHand = "";
  let reviewed: { serial: number; review: Review } | undefined;

  function titleOf(record: InputRecord, ply: number, isOneOfMany: boolean): string {
    if (captions) return valuesText(captions, ply, LONGEST_CAPTION);
    const label = isOneOfMany ? plyLabel(record, ply) : `Game #${record.index}`;
    const hasLabel = medium !== "sheet" && (isOneOfMany || medium !== "svg");
    return [hasLabel ? label : "", gameTitle(record)].filter((part) => part !== "").join(": ");
  }

  function solveExactly({ replay }: InputRecord, ply: number): Answer {
    return solveFor(replay.at(ply), { ...spec, isExact: true }, ledger.onSearch).answer;
  }

  function solveAt(record: InputRecord, ply: number): Answer {
    const state = record.replay.at(ply);
    const { answer } = solveFor(state, spec, ledger.onSearch);
    const isFinal = answer.keys.length > 0 || spec.depth !== undefined || !isOpenEndgame(state);
    return isFinal ? answer : solveExactly(record, ply);
  }

  /** The diagrams of one line share one reading of its scores. */
  function reviewOf(record: InputRecord): Review {
    const { serial } = queries.context;
    if (reviewed?.serial !== serial) reviewed = { serial, review: new Review(record.chess) };
    return reviewed.review;
  }

  function answerAt(record: InputRecord, ply: number, solved?: Answer): string | undefined {
    if (answers) {
      const text = valuesText(answers, ply, LONGEST_ANSWER);
      if (text !== "") return text;
      queries.context.warn("no answer", () => "--answer has no value for some diagrams");
      return "no answer";
    }
    if (!spec.hasAnswers) return undefined;
    const asksVerdict = spec.isExact ||
      (queries.test?.needs.tables && isOpenEndgame(record.replay.at(ply)));
    if (asksVerdict) return solverAnswer(record, ply, solveExactly(record, ply));
    // The game may have missed the win that the test found.
    const found = seeksWins ? solved ?? solveAt(record, ply) : undefined;
    if (found?.keys.length) return solverAnswer(record, ply, found);
    const own = ownAnswer(record, ply, settings.fenColumn !== undefined, reviewOf(record));
    if (own) return own;
    const verdict = found ?? solveAt(record, ply);
    if (own === undefined || verdict.keys.length > 0) {
      return solverAnswer(record, ply, verdict);
    }
    queries.context.warn("no better move", () => NO_BETTER_MOVE);
    return "no answer";
  }

  function lastMoveAt(record: InputRecord, ply: number): Point[] {
    if (ply === 0 || !spec.marksLastMove || medium === "text") return [];
    // A sheet may ask for the very move that led here.
    const isAnswer = answers?.values(ply).includes(record.replay.moveName(ply));
    return isAnswer ? [] : endsOfMove(record, ply);
  }

  function isRepeat(record: InputRecord, ply: number, solved: Answer): boolean {
    const line = `${record.index} ${record.replay.variation} ${queries.context.side}`;
    if (line !== lineAtHand) combinations = new Combinations();
    lineAtHand = line;
    return combinations.repeats(record, ply, solved);
  }

  function draw(_: ChessState | DraughtsState, record: InputRecord, ply: number): void {
    // A test chooses among Lichess's puzzles, and not among the positions of their answers.
    const isInAnswer = plies === undefined && ply > 1 && startsLate(record);
    if (isInAnswer && settings.movesColumn === undefined) return;
    const lastMove = lastMoveAt(record, ply);
    const scene = sceneOf(record.replay.at(ply), spec, { lastMove });
    const { index, line } = record;
    const solved = seeksWins && isEvery && record.game ? solveAt(record, ply) : undefined;
    if (solved && isRepeat(record, ply, solved)) return;
    // Two sides may each choose a position of one game.
    const isOneOfMany = record.game !== undefined &&
      (isEvery || settings.variations === true ||
        (plies === undefined && spec.player !== undefined));
    const caption = titleOf(record, ply, isOneOfMany);
    const picture = medium === "sheet"
      ? { ...scene, goal: goalAt(record, ply) }
      : medium === "svg"
      ? drawSvg(scene, caption)
      : drawText(scene, caption, medium === "colour");
    const answer = answerAt(record, ply, solved);
    const content = {
      picture,
      index,
      line,
      variation: record.replay.variation,
      ply: isOneOfMany ? ply : undefined,
      caption,
      answer,
    };
    const size = order && JSON.stringify(content).length;
    ledger.submit({ content, ranks: order && ranksOf(order, ply), size });
  }

  function startsLate(record: InputRecord): boolean {
    return settings.playsPuzzles === true && isLichessPuzzle(record);
  }

  function answer(record: InputRecord): Finished {
    record.replay.firstNewPly = Number(startsLate(record));
    return task.answer(record);
  }

  function unchosenTask(plies: Plies): Task {
    const drawEach = eachPosition(plies, draw);
    const visit = (record: InputRecord): boolean => {
      drawEach(record);
      return false;
    };
    return queries.task((record) => void queries.some(record, visit), { screens: true });
  }

  const task = plies === undefined || queries.test || spec.player !== undefined
    ? chosenTask(queries, plies, usualPly, draw)
    : unchosenTask(plies);
  const skipsNotes = task.skipsNotes && !spec.hasAnswers;
  const buildsTables = spec.isExact || task.buildsTables;
  return {
    ...task,
    answer,
    buildsTables,
    skipsNotes,
    ignoresNumbers: false,
    isSlow: spec.hasAnswers || task.isSlow,
  };
}

export const job: Job<ShowSpec, Candidate<Drawing>, Drawing> = {
  url: () => import.meta.url,
  specOf,
  start,
  gather: (spec, ledger, give) => new Sorter(spec, ledger, give),
};
