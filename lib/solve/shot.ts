// Checks whether a combination stands once the defender may play quiet moves. The combination's
// own moves cost no depth, so the check looks as far beyond a long one as beyond a short one.
import { findLegalMoves } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { countAllPieces } from "../draughts/worth.ts";
import type { SearchListener } from "./budget.ts";
import {
  type Attack,
  CombinationSearch,
  DEFAULT_QUIET_MOVES,
  type ForcingMove,
  type Refutation,
} from "./combination.ts";
import { evaluate, materialLead } from "./evaluation.ts";
import type { Successor } from "./forced_win.ts";
import { FullSearch, WON } from "./full_search.ts";

/** A combination that stands. */
export interface Shot {
  /** The keys that stand. */
  readonly keys: string[];
  /** The line from the first of them. */
  readonly variation: string[];
}

// Scores are in hundredths of a man.
const LASTING_GAIN = 50;
const CLEAR_MARGIN = 60;
/** A lead that wins anyway, so that no move is clearly better than one that keeps it. */
const DECISIVE = 600;

/** How many positions the check of the keys may look at, and as many for any other question. */
const POSITIONS = 100_000;
/** An endgame is often won by a long quiet line, so a key gets a longer search before it fails. */
const ENDGAME_POSITIONS = 400_000;
const ENDGAME_PIECES = 16;
const MAX_DEPTH = 20;

type Move = Successor<DraughtsState>;

/** What a search of some depth says of the keys. Scores are the attacker's. */
interface KeyScores {
  readonly depth: number;
  /** Each key's score. Where the gain does not last it is only a bound. */
  readonly scores: readonly number[];
  /** A move that is no key, and is clearly better than them all. */
  readonly better: Move | undefined;
}

export class KeyCheck {
  readonly #search: FullSearch;
  readonly #keys: readonly Attack[];
  readonly #others: readonly Move[];
  readonly #attacker: number;
  /** The least score at which a gain has lasted. */
  readonly #lasting: number;
  #verdict: KeyScores;

  constructor(state: DraughtsState, forcing: CombinationSearch, listener?: SearchListener) {
    this.#keys = forcing.keys();
    const names = this.#keys.map((key) => key.name());
    this.#search = new FullSearch(state.variant, listener);
    this.#others = this.#search.successors(state).filter((move) => !names.includes(move.name()));
    this.#attacker = state.turn;
    this.#lasting = materialLead(state) + LASTING_GAIN;
    // A win is proved already, at any depth.
    this.#verdict = forcing.gain() === "win"
      ? { depth: MAX_DEPTH, scores: names.map(() => WON), better: undefined }
      : this.#search.deepest(MAX_DEPTH, POSITIONS, (depth) => this.#verdictAt(depth));
    const isEndgame = countAllPieces(state) <= ENDGAME_PIECES;
    if (isEndgame && this.standing().length === 0) this.#searchLonger();
  }

  #searchLonger(): void {
    const known = this.#verdict;
    this.#verdict = this.#search.deepest(
      MAX_DEPTH,
      ENDGAME_POSITIONS,
      (depth) => depth <= known.depth ? known : this.#verdictAt(depth),
    );
  }

  #verdictAt(depth: number): KeyScores {
    const scores = this.#keys.map((key) => -this.#score(key, depth, -WON, 1 - this.#lasting));
    const best = Math.max(...scores);
    const needsRival = best >= this.#lasting && best + CLEAR_MARGIN <= DECISIVE;
    const better = needsRival
      ? this.#others.find((move) => this.#reaches(move, depth, best + CLEAR_MARGIN))
      : undefined;
    return { depth, scores, better };
  }

  #reaches({ state }: Move, depth: number, score: number): boolean {
    return -this.#search.score(state, depth, -score, 1 - score) >= score;
  }

  /** The score for the side to move after a move of the combination. */
  #score(move: ForcingMove, depth: number, floor: number, ceiling: number): number {
    const { state } = move;
    const sequels = move.sequels();
    let best = -WON;
    for (const sequel of sequels) {
      best = Math.max(best, -this.#score(sequel, depth, -ceiling, -Math.max(floor, best)));
      if (best >= ceiling) return best;
    }
    // The defender's sequels are all of his moves, but the attacker may leave the combination.
    if (state.turn !== this.#attacker && sequels.length > 0) return best;
    return Math.max(best, this.#search.score(state, depth, Math.max(floor, best), ceiling));
  }

  /** The least score that is not clearly worse than the best key's. */
  #nearBest(): number {
    return Math.min(Math.max(...this.#verdict.scores), DECISIVE) - CLEAR_MARGIN + 1;
  }

  standing(): Attack[] {
    const { scores, better } = this.#verdict;
    const least = Math.max(this.#lasting, this.#nearBest());
    return better ? [] : this.#keys.filter((_, at) => scores[at] >= least);
  }

  /** A sacrifice that gains less by force than the keys, but has proved better than them and all else. */
  betterSacrifice(): Shot | undefined {
    const { better, scores, depth } = this.#verdict;
    if (better === undefined || !mustCapture(better.state)) return undefined;
    const least = Math.max(...scores) + CLEAR_MARGIN;
    const hasRival = (depth: number): boolean =>
      this.#others.some((move) => move !== better && this.#reaches(move, depth, least));
    if (this.#search.deepest(depth, 4 * POSITIONS, hasRival)) return undefined;
    const line = this.#search.deepest(depth, 4 * POSITIONS, (depth) => this.#lineOf(better, depth));
    return { keys: [better.name()], variation: line.map((move) => move.name()) };
  }

  isClearlyWorse(moveName: string): boolean {
    const least = this.#nearBest();
    const played = this.#others.find((move) => move.name() === moveName);
    if (played === undefined) return !this.standing().some((key) => key.name() === moveName);
    const reaches = (depth: number): boolean => this.#reaches(played, depth, least);
    return !this.#search.deepest(this.#verdict.depth, POSITIONS, reaches);
  }

  refutations(): Refutation[] {
    const { scores, depth } = this.#verdict;
    const standing = this.standing();
    const better = this.#verdict.better ?? this.#keys[scores.indexOf(Math.max(...scores))];
    return this.#keys.flatMap((key, at): Refutation[] => {
      if (standing.includes(key)) return [];
      const lasts = scores[at] >= this.#lasting;
      const line = this.#search.deepest(
        depth,
        4 * POSITIONS,
        (depth) => lasts ? this.#lineOf(better, depth) : this.#lineAgainst(key, depth),
      );
      const names = line.map((move) => move.name());
      return [{ key: key.name(), better: lasts ? better.name() : null, line: names }];
    });
  }

  /** The combination from a key, with the best choices for both sides. */
  #forcingLine(key: ForcingMove, depth: number): ForcingMove[] {
    const sequels = key.sequels();
    if (sequels.length === 0) return [key];
    const scores = sequels.length === 1
      ? [0]
      : sequels.map((sequel) => this.#score(sequel, depth, -WON, WON));
    return [key, ...this.#forcingLine(sequels[scores.indexOf(Math.min(...scores))], depth)];
  }

  #lineOf(move: Move, depth: number): Move[] {
    const key = this.#keys.find((key) => key === move);
    if (key) return this.#forcingLine(key, depth);
    const line = [move, ...this.#search.bestLine(move.state, depth)];
    return this.#untilSettled(line, 1, (score) => score > Math.max(...this.#verdict.scores));
  }

  #lineAgainst(key: ForcingMove, depth: number): Move[] {
    const forcing = this.#forcingLine(key, depth);
    const line = [...forcing, ...this.#search.bestLine(forcing[forcing.length - 1].state, depth)];
    return this.#untilSettled(line, forcing.length, (score) => score < this.#lasting);
  }

  /** Cuts a line, after `least` moves or more, where the rest shows nothing but the same result. */
  #untilSettled(line: Move[], least: number, isResult: (score: number) => boolean): Move[] {
    let length = line.length;
    for (let at = line.length - 1; at >= least - 1; at--) {
      const { state } = line[at];
      if (mustCapture(state)) continue;
      if (!isResult(state.turn === this.#attacker ? evaluate(state) : -evaluate(state))) break;
      length = at + 1;
    }
    return line.slice(0, length);
  }
}

const spareMoves = /* @__PURE__ */ new MoveList();

function mustCapture(state: DraughtsState): boolean {
  return findLegalMoves(state, spareMoves).areCaptures;
}

export function shotOf(forcing: CombinationSearch, keys: readonly Attack[]): Shot | undefined {
  if (keys.length === 0) return undefined;
  return { keys: keys.map((key) => key.name()), variation: forcing.variationFrom(keys[0]) };
}

/** The search of a position in which a quiet move starts a combination. */
function quietStart(
  state: DraughtsState,
  listener?: SearchListener,
): CombinationSearch | undefined {
  if (mustCapture(state)) return undefined;
  const forcing = new CombinationSearch(state, DEFAULT_QUIET_MOVES, listener);
  return forcing.gains() ? forcing : undefined;
}

/** The combination that a quiet move starts, if there is one and it stands. */
export function findShot(state: DraughtsState, listener?: SearchListener): Shot | undefined {
  const forcing = quietStart(state, listener);
  return forcing && shotOf(forcing, new KeyCheck(state, forcing, listener).standing());
}

/** Whether there is a shot, and the legal move with this standard name is clearly worse. */
export function missesShot(
  state: DraughtsState,
  moveName: string,
  listener?: SearchListener,
): boolean {
  const forcing = quietStart(state, listener);
  if (forcing === undefined) return false;
  const check = new KeyCheck(state, forcing, listener);
  return check.standing().length > 0 && check.isClearlyWorse(moveName);
}
