// A tree of the file's own common first moves. Each game is stored with the last node that it reaches.
// The tree grows as games come, a node for every few, so it is deep just where many games go.
import { PERHAPS } from "./forms.ts";

/** Node 0 is the root. Its children are the starting positions, with a start's code in place of a move. */
const MOST_NODES = 0xffff;
const GAMES_A_NODE = 16;
const MOST_PLIES = 30;

export class TreeBuilder {
  nodes = 1;
  /** Each node's parent, and the move that leads to it. */
  readonly #pairs = new Uint16Array(2 * MOST_NODES);
  readonly #firstChild = new Uint16Array(MOST_NODES);
  readonly #nextSibling = new Uint16Array(MOST_NODES);
  readonly #gamesEnded = new Uint8Array(MOST_NODES);

  get bytes(): Uint8Array {
    return new Uint8Array(this.#pairs.buffer, 0, 4 * this.nodes);
  }

  /** Returns the node of a game whose moves lie between two places. */
  add(start: number, moves: Uint16Array, from: number, to: number): number {
    const last = Math.min(to, from + MOST_PLIES);
    if (start > 0xffff) return 0;
    let node = 0;
    for (let at = from - 1; at < last; at++) {
      const move = at < from ? start : moves[at];
      let child = this.#firstChild[node];
      let elder = 0;
      for (; child !== 0 && this.#pairs[2 * child + 1] !== move; child = this.#nextSibling[child]) {
        elder = child;
      }
      if (child === 0) return this.#endAt(node, elder, move);
      node = child;
    }
    return node;
  }

  #endAt(node: number, youngestChild: number, move: number): number {
    if (this.nodes === MOST_NODES || ++this.#gamesEnded[node] % GAMES_A_NODE !== 0) return node;
    const child = this.nodes++;
    this.#pairs[2 * child] = node;
    this.#pairs[2 * child + 1] = move;
    if (youngestChild === 0) this.#firstChild[node] = child;
    else this.#nextSibling[youngestChild] = child;
    return child;
  }
}

/** Each node's verdict: the first that `judge` is sure of on the way there, or else `PERHAPS`. */
export function judgeTree<State>(
  pairs: Uint16Array,
  positionAfter: (before: State | undefined, move: number) => State,
  judge: (state: State) => number,
): Uint8Array {
  const verdicts = new Uint8Array(pairs.length / 2);
  const states = new Map<number, State>();
  const judgeNode = (node: number): number => {
    const state = positionAfter(states.get(pairs[2 * node]), pairs[2 * node + 1]);
    const verdict = judge(state);
    if (verdict === PERHAPS) states.set(node, state);
    return verdict;
  };
  verdicts[0] = PERHAPS;
  for (let node = 1; node < verdicts.length; node++) {
    const known = verdicts[pairs[2 * node]];
    verdicts[node] = known === PERHAPS ? judgeNode(node) : known;
  }
  return verdicts;
}
