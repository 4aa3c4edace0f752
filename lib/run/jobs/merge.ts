// Reads games for `merge`. A task lists their lines, and the run's one `MoveTree` takes them in order.
import { BLACK, WHITE } from "../../base/color.ts";
import type { Options } from "../../base/options.ts";
import { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { GameText } from "../../formats/game/scan/game_text.ts";
import { readTree } from "../../formats/game/tree/read_tree.ts";
import { withoutReadings } from "../../formats/game/tree/scores.ts";
import type { Notes, Variation } from "../../formats/game/tree/tree.ts";
import { packState } from "../../formats/notation/packed_state.ts";
import { ruledKey } from "../../formats/notation/write_fen.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { type Job, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import {
  BEFORE_MOVE,
  type Lines,
  type ListedNote,
  type MergedGame,
  MoveTree,
  packPoints,
  type Pruning,
  SAME_GAME,
  withoutStats,
} from "./move_tree.ts";
import { Queries } from "./queries.ts";

export interface MergeSpec extends QuerySpec, Pruning {
  readonly maxPlies: number;
}

/** A line that has been listed. The move of a ply has the place `origin + ply`. */
interface ListedLine {
  readonly origin: number;
  /** How many of its plies can be played. */
  readonly plies: number;
}

/** Where a note goes: the place of a move, and its slot there. */
type Anchor = Omit<ListedNote, "note">;

/**
 * The notes of a game's tree, ordered by place. `listed` has its lines by branch number. Words that
 * have no move of their own in the merged tree go to the nearest move that is there.
 */
function notesOf(tree: Variation, listed: ListedLine[], spec: MergeSpec): ListedNote[] {
  const { maxPlies, hasStats } = spec;
  const notes: ListedNote[] = [];
  let variationsOpened = 0;

  function addComments(comments: string[] = [], anchor?: Anchor, prefix: string = ""): void {
    for (const comment of comments) {
      const plain = withoutReadings(comment);
      const words = hasStats ? withoutStats(plain) : plain;
      if (anchor && words !== "") notes.push({ ...anchor, note: prefix + words });
    }
  }

  function addOwnNotes({ nags = [], comments }: Notes, anchor?: Anchor): void {
    for (const note of nags) {
      if (anchor) notes.push({ ...anchor, note });
    }
    addComments(comments, anchor);
  }

  function addVariations({ variations = [] }: Notes, fork: number, anchor?: Anchor): void {
    for (const variation of variations) {
      const isListed = variationsOpened in listed;
      addLine(variation, fork, anchor);
      if (anchor && isListed) anchor = { place: anchor.place, slot: anchor.slot + 1 };
      addComments(variation.commentsAfter, anchor);
    }
  }

  /** Past `maxPlies` there is no anchor, and the walk only counts the branches. */
  function addLine(line: Variation, fork: number, anchor?: Anchor): void {
    const { origin, plies } = listed[variationsOpened++] ?? { origin: 0, plies: 0 };
    const opensWithMove = anchor && line !== tree && plies > fork;
    addOwnNotes(line, opensWithMove ? { place: origin + fork + 1, slot: BEFORE_MOVE } : anchor);
    addVariations(line, fork, anchor);
    line.moves.forEach((node, at) => {
      const ply = fork + at + 1;
      if (ply > maxPlies) anchor = undefined;
      else if (ply <= plies) anchor = { place: origin + ply, slot: 0 };
      if (ply <= plies) addOwnNotes(node, anchor);
      else addComments(node.comments, anchor, `${node.move}: `);
      addVariations(node, ply - 1, anchor);
    });
  }

  addLine(tree, 0, { place: listed[0].origin, slot: 0 });
  return notes.sort((one, other) => one.place - other.place);
}

function start(spec: MergeSpec, ledger: Ledger<Lines>): Task {
  const queries = new Queries(spec, ledger);
  const { maxPlies } = spec;
  let lines: Lines = { starts: [], numbers: [], notes: [] };
  let lastStart: ChessState | undefined;

  /** Most games start where the last one did, so a start is listed only when it changes. */
  function listStart(state: ChessState | DraughtsState): void {
    const isChess = state instanceof ChessState;
    if (isChess && lastStart?.equals(state)) return;
    lines.starts.push({ key: ruledKey(state), ...packState(state) });
    lastStart = isChess ? state.clone() : undefined;
  }

  function listLine(record: InputRecord): ListedLine {
    const { replay } = record;
    const { numbers } = lines;
    const isMain = replay.variation === 0;
    const last = Math.min(replay.plies, maxPlies);
    const shared = isMain ? 0 : Math.min(record.gameReplay.sharedPlies, last);
    // An illegal move is met before anything of its line is listed.
    if (last > 0) replay.moveTo(last);
    if (isMain) listStart(replay.at(0));
    const points = packPoints(queries.context.pointsOf(WHITE), queries.context.pointsOf(BLACK));
    numbers.push(isMain ? lines.starts.length - 1 : SAME_GAME, points, shared, last - shared);
    const origin = numbers.length - shared;
    for (let ply = shared + 1; ply <= last; ply++) numbers.push(replay.moveTo(ply));
    return { origin, plies: replay.plies };
  }

  function listGame(record: InputRecord, game: GameText): void {
    const replay = record.gameReplay;
    const listed: ListedLine[] = [];
    replay.someLine(() => {
      listed[replay.variationsOpened] = listLine(record);
      return false;
    }, true);
    const tree = readTree(game, Math.min(replay.plies, maxPlies), () => "");
    for (const note of notesOf(tree, listed, spec)) lines.notes.push(note);
  }

  queries.chooseGames();

  function answer(record: InputRecord): void {
    if (!queries.passes(record)) return;
    ledger.records.requireKind(record.family);
    if (record.game === undefined) listLine(record);
    else listGame(record, record.game);
  }

  function flush(): void {
    const listed = lines;
    lines = { starts: [], numbers: [], notes: [] };
    lastStart = undefined;
    ledger.submit(listed);
  }

  return { ...queries.task(answer, { screens: true }), skipsNotes: false, flush };
}

function specOf(options: Options): MergeSpec {
  return {
    ...querySpecOf(options),
    maxPlies: options.whole("maxPlies") ?? Infinity,
    minGames: options.whole("minGames") ?? 1,
    hasStats: options.isOn("stats"),
  };
}

export const job: Job<MergeSpec, Lines, MergedGame> = {
  url: () => import.meta.url,
  specOf,
  start,
  gather(spec, _, give) {
    const tree = new MoveTree(spec);
    const finish = (): void => {
      for (const game of tree.games()) give(game);
    };
    return { add: (lines) => tree.add(lines), finish };
  },
};
