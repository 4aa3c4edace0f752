// Reads games for `merge`. A task lists their lines, and the run's one `MoveTree` takes them in order.
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { firstPly } from "../game/replay/plies.ts";
import { COMMENT, type GameText } from "../game/scan/game_text.ts";
import { forNotesAt, nagsAt, withoutReadings } from "../game/tree/notes.ts";
import { packState } from "../notation/packed_state.ts";
import { ruledKey } from "../notation/write_fen.ts";
import type { InputRecord } from "../record/record.ts";
import { resultOf } from "../record/summary.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { Queries, type QuerySpec } from "./queries.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { type Lines, type Pruning, SAME_GAME, UNDECIDED } from "./move_tree.ts";

export interface MergeSpec extends QuerySpec, Pruning {
  readonly maxPlies: number;
}

function start(spec: MergeSpec, ledger: Ledger<Lines>, settings: Settings): Task {
  const queries = new Queries(spec, ledger, settings), { maxPlies } = spec;
  let lines: Lines = { starts: [], numbers: [], notes: [] }, lastStart: ChessState | undefined;

  /** Most games start where the last one did, so a start is listed only when it changes. */
  function listStart(state: ChessState | DraughtsState): void {
    const isChess = state instanceof ChessState;
    if (
      isChess && lastStart?.equals(state)
    ) return;
    lines.starts.push({ key: ruledKey(state), ...packState(state) });
    lastStart = isChess ? state.clone() : undefined;
  }

  function listNotes(game: GameText, ply: number): void {
    const { numbers, notes } = lines;
    forNotesAt(game, ply, (kind, note) => {
      const comment = kind === COMMENT && withoutReadings(game.noteText(note));
      if (comment) notes.push([numbers.length, comment]);
    });
    for (const nag of ply > 0 ? nagsAt(game, ply) : []) notes.push([numbers.length, nag]);
  }

  function listLine(record: InputRecord): boolean {
    const { replay, game } = record, { numbers } = lines, isMain = replay.variation === 0;
    const last = Math.min(replay.plies, maxPlies),
      shared = isMain ? 0 : Math.min(record.gameReplay.sharedPlies, last);
    // An illegal move is met before anything of its line is listed.
    if (last > 0) replay.moveTo(last);
    if (isMain) listStart(replay.at(0));
    const winner = queries.context.winner();
    const points = winner !== undefined ? 2 - 2 * winner : resultOf(record) ? 1 : UNDECIDED;
    numbers.push(isMain ? lines.starts.length - 1 : SAME_GAME, points, shared, last - shared);
    if (isMain && game) listNotes(game, 0);
    for (let ply = shared + 1; ply <= last; ply++) {
      numbers.push(replay.moveTo(ply));
      if (ply >= replay.firstNewPly) listNotes(game!, ply);
    }
    return false;
  }

  const passes = ({ replay }: InputRecord): boolean =>
    queries.find(firstPly(queries.defaultPlies, replay), replay.plies) >= 0;

  function answer(record: InputRecord): void {
    if (!queries.some(record, passes)) return;
    ledger.records.requireKind(record.family);
    if (record.game === undefined) listLine(record);
    else record.gameReplay.someLine(() => listLine(record), true);
  }

  function flush(): void {
    const listed = lines;
    lines = { starts: [], numbers: [], notes: [] };
    lastStart = undefined;
    ledger.submit(listed);
  }

  return { ...queries.task(answer, true), skipsNotes: false, flush };
}

export const job: Job<MergeSpec, Lines> = { url: import.meta.url, start };
