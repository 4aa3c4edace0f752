// Remembers answers by what they read, as a decision diagram. Each node looks at one column, and each
// leaf repeats an answer. So the one evaluator sees each value of a tag once, and a tight loop takes
// all the other games. Values for which a test came out alike lead to the same node.
import type { Repeat } from "../formats/record/task.ts";
import type { Column } from "./columns.ts";
import type { Block, Numbers } from "./layout.ts";

/** A look at a column. With a test, only that test's outcome was used. */
interface Step {
  readonly column: Column;
  readonly test?: () => boolean;
  readonly outcome?: boolean;
}

// A way on is a node's number, a leaf's number negated, or one of these.
const UNSEEN = 0;
const ALONE = -1;
const FIRST_LEAF = 2;
const ROOT = 1;

/** With tags that differ from game to game, a diagram would grow with the square of their values. */
const MOST_WAYS = 2_000_000;
const MOST_LEAVES = 20_000;

/** What one answer has read, in order. */
export class Trace {
  readonly steps: Step[] = [];
  /** False once the answer stands alone. What it reads after that is of no use. */
  isOpen = false;

  begin(isOpen: boolean): void {
    if (this.steps.length > 0) this.steps.length = 0;
    this.isOpen = isOpen;
  }

  note(column: Column): void {
    if (this.isOpen) this.steps.push({ column });
  }

  decide(test: () => boolean): boolean {
    const { steps } = this;
    const first = steps.length;
    const outcome = test();
    if (!this.isOpen || steps.length === first) return outcome;
    const { column } = steps[first];
    for (let at = first + 1; at < steps.length; at++) {
      if (steps[at].column !== column) return outcome;
    }
    steps.length = first;
    steps.push({ column, test, outcome });
    return outcome;
  }
}

export class Decisions {
  // Node 0 stands before the root, and has one way.
  readonly #columns: Column[] = [];
  readonly #numbers: Numbers[] = [];
  readonly #ways: Int32Array[] = [new Int32Array(1)];
  /** For each node and test, where false and true lead. */
  readonly #outcomes: Map<Step["test"], number[]>[] = [];
  readonly #repeats: Repeat[] = [];
  #counts = new Int32Array(64);
  #wayCount = 0;
  #block: Block | undefined;

  /** Takes up the columns of the block at hand. */
  enter(block: Block): void {
    if (block === this.#block) return;
    this.#block = block;
    this.#columns.forEach((column, node) => {
      this.#numbers[node] = column.numbers();
    });
  }

  /** Counts rows whose answers are known, and returns the first that needs one of its own. */
  pass(from: number, to: number, weight: number): number {
    const ways = this.#ways;
    const numbers = this.#numbers;
    const counts = this.#counts;
    if (ways[0][0] !== ROOT) return from;
    // The root looks at the flags, and most games have none. So their first step is kept at hand.
    const flags = numbers[ROOT];
    const usual = ways[ROOT][0] > 0 ? ways[ROOT][0] : ROOT;
    const usualWays = ways[usual];
    const usualNumbers = numbers[usual];
    for (let row = from; row < to; row++) {
      let way = flags[row] === 0 ? usualWays[usualNumbers[row]] : ROOT;
      while (way > 0) way = ways[way][numbers[way][row]];
      if (way >= ALONE) return row;
      counts[-way] += weight;
    }
    return to;
  }

  /** Whether a row at which `pass` stopped has something to teach. */
  isNew(row: number): boolean {
    let way = this.#ways[0][0];
    while (way > 0) way = this.#ways[way][this.#numbers[way][row]];
    return way === UNSEEN;
  }

  /** Without a repeater, games that agree with this one in the trace are each answered alone. */
  learn(row: number, { steps }: Trace, repeater: (() => Repeat) | undefined): void {
    const known: Column[] = [];
    let node = 0;
    let before: Step | undefined;
    for (const step of steps) {
      if (known.includes(step.column)) continue;
      if (step.test === undefined) known.push(step.column);
      node = this.#wayOn(node, row, before, () => this.#newNode(step.column));
      if (node < 0) return;
      before = step;
    }
    this.#wayOn(node, row, before, () => repeater ? this.#newLeaf(repeater) : ALONE);
  }

  /** Gives the answers that have been counted. */
  settle(): void {
    this.#repeats.forEach((repeat, leaf) => {
      const times = this.#counts[FIRST_LEAF + leaf];
      if (times > 0) repeat(times);
    });
    this.#counts.fill(0);
  }

  /** The way that a row takes from a node after a step. It is made if there is none. */
  #wayOn(node: number, row: number, step: Step | undefined, make: () => number): number {
    const ways = this.#ways[node];
    const code = step ? this.#numbers[node][row] : 0;
    if (ways[code] !== UNSEEN) return ways[code];
    if (step?.test === undefined) ways[code] = make();
    else {
      this.#outcomes[node] ??= new Map();
      const shared = this.#outcomes[node].get(step.test) ?? [];
      this.#outcomes[node].set(step.test, shared);
      shared[Number(step.outcome)] ??= make();
      ways[code] = shared[Number(step.outcome)];
    }
    return ways[code];
  }

  #newNode(column: Column): number {
    if (this.#wayCount > MOST_WAYS) return ALONE;
    const node = this.#ways.push(new Int32Array(column.codes)) - 1;
    this.#wayCount += column.codes + 100;
    this.#columns[node] = column;
    this.#numbers[node] = column.numbers();
    return node;
  }

  #newLeaf(repeater: () => Repeat): number {
    if (this.#repeats.length === MOST_LEAVES) return ALONE;
    const leaf = FIRST_LEAF + this.#repeats.push(repeater()) - 1;
    if (leaf === this.#counts.length) {
      const larger = new Int32Array(2 * leaf);
      larger.set(this.#counts);
      this.#counts = larger;
    }
    return -leaf;
  }
}
