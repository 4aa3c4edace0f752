// Finds the shortest forced win in chess or draughts by iterative deepening over a `Prover`, and
// then asks the same prover for the keys (the winning first moves) and a main line.

/** A win against every defence. */
export interface ForcedWin {
  /** The fewest moves that force the win, or `null` if there is none within the depth. */
  readonly moves: number | null;
  /** Every first move that wins in that many. */
  readonly keys: readonly string[];
  /** One line from the first key to the win, with the longest defence. */
  readonly variation: readonly string[];
}

export interface Successor<State> {
  readonly state: State;
  name(): string;
}

/** The proof search for chess or draughts. `moves` counts the attacker's moves, not plies. */
export interface Prover<State> {
  /** The position after each legal move, in the order in which moves are listed. */
  successors(state: State): Successor<State>[];
  /** Whether the attacker, who is to move, can force a win within `moves`. */
  winsWithin(state: State, moves: number): boolean;
  /** Whether the defender, who is to move, loses within `moves`. For 0: whether he has lost now. */
  losesWithin(state: State, moves: number): boolean;
}

/** The fewest moves, up to a depth, in which the side to move wins, or 0. */
export function shortestWin<State>(prover: Prover<State>, state: State, depth: number): number {
  for (let moves = 1; moves <= depth; moves++) if (prover.winsWithin(state, moves)) return moves;
  return 0;
}

/** Whether the defender, who is to move, loses within `moves`, counting the move just played. */
export function hasLostWithin<State>(prover: Prover<State>, state: State, moves: number): boolean {
  for (let left = 0; left < moves; left++) if (prover.losesWithin(state, left)) return true;
  return false;
}

export function keysWithin<State>(
  prover: Prover<State>,
  state: State,
  moves: number,
): Successor<State>[] {
  return prover.successors(state).filter((next) => hasLostWithin(prover, next.state, moves));
}

/** The first move that passes a test, where a finished search has shown that there is one. */
export function firstOf<State>(
  moves: Successor<State>[],
  passes: (next: State) => boolean,
): Successor<State> {
  for (const move of moves) if (passes(move.state)) return move;
  throw new Error("a search contradicts its own result");
}

export function findForcedWin<State>(
  prover: Prover<State>,
  state: State,
  depth: number,
): ForcedWin {
  const moves = shortestWin(prover, state, depth);
  if (moves === 0) return { moves: null, keys: [], variation: [] };
  const keys = prover.successors(state).filter((next) => prover.losesWithin(next.state, moves - 1));
  const line = [keys[0]];
  for (let left = moves - 1; left > 0; left--) {
    const defences = prover.successors(line[line.length - 1].state);
    const defence = firstOf(defences, (next) => left === 1 || !prover.winsWithin(next, left - 1));
    const attacks = prover.successors(defence.state);
    line.push(defence, firstOf(attacks, (next) => prover.losesWithin(next, left - 1)));
  }
  const names = (some: Successor<State>[]): string[] => some.map((next) => next.name());
  return { moves, keys: names(keys), variation: names(line) };
}

/**
 * Whether a table entry shows a win within `moves`, or `undefined` if it does not tell. The entry's
 * low byte is the most moves known to be too few. Its next byte is the fewest known to win, or 0.
 */
export function verdictOn(known: number, moves: number): boolean | undefined {
  if (moves <= (known & 0xff)) return false;
  return known >> 8 !== 0 && moves >= known >> 8 ? true : undefined;
}

/** A table entry with the result of a search of `moves` moves added to it. */
export function withVerdict(known: number, moves: number, wins: boolean): number {
  return wins ? (known & 0xff) | (moves << 8) : (known & ~0xff) | moves;
}
