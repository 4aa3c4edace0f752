// Sorts a volume's games into classes that get the same answer, by a decision diagram. Each node looks
// at one column. So a probe is asked once for each value, and a tight loop takes all the other games.
import type { NumberColumn } from "./columns.ts";
import type { Numbers } from "./layout.ts";
import type { Sectors } from "./sectors.ts";

/** What a probe has found. Games stay in one class as long as both parts are equal. */
export interface Finding {
  /** From `NOWHERE` to `EVERYWHERE`. */
  readonly holds: number;
  readonly detail?: string | number;
}

/** A question whose answer depends on some columns alone. */
export interface Probe {
  readonly columns: readonly NumberColumn[];
  /** Gives nothing for a game that has to be answered alone. */
  ask(row: number): Finding | undefined;
}

/** What is done with a class's games. The first is always answered like any other game. */
export type Treatment = "skip" | "count" | "alone";

export interface Classifier {
  /** The next probe for games with these findings so far, or else what is done with them. */
  next(findings: readonly Finding[]): Probe | Treatment;
}

/** A node looks at one of a probe's columns, for games that agree in the earlier findings. */
interface Node {
  readonly findings: readonly Finding[];
  readonly probe: Probe;
  readonly column: number;
  /** Where each finding of the probe leads. All of its nodes share this. */
  readonly exits: Map<string, number>;
}

// A link is a node's number, a class's number negated, or one of these.
const UNKNOWN = 0;
const ALONE = -1;
const FIRST_CLASS = 2;
/** In place of a class's count: none of its games has been answered yet. */
const UNANSWERED = -1;
/** With tags that differ from game to game, a diagram would grow with the square of their values. */
const MOST_LINKS = 2_000_000;
const MOST_CLASSES = 20_000;

export class GameClasses<Example> {
  readonly #classifier: Classifier;
  readonly #sectors: Sectors;
  // These three are by a node's number, from 1.
  readonly #nodes: Node[] = [];
  readonly #links: Int32Array[] = [new Int32Array(0)];
  readonly #numbers: Numbers[] = [];
  // These three are by a class's number.
  readonly #treatments: Treatment[] = ["alone", "alone"];
  readonly #counts = new Int32Array(MOST_CLASSES).fill(UNANSWERED);
  #examples: Example[] = [];
  #root = UNKNOWN;
  #linkCount = 0;

  /** Once `sectors` prove damaged, no game is put in a class. */
  constructor(classifier: Classifier, sectors: Sectors) {
    this.#classifier = classifier;
    this.#sectors = sectors;
  }

  /** Reads the columns of the block at hand. */
  enterBlock(): void {
    this.#nodes.forEach(({ probe, column }, node) => {
      this.#numbers[node] = probe.columns[column].numbers();
    });
  }

  /** Adds `step` to the count of each row's class, and returns the first row that needs an answer. */
  count(from: number, to: number, step: number): number {
    const links = this.#links;
    const numbers = this.#numbers;
    const counts = this.#counts;
    const root = this.#root;
    if (root <= 0) return from;
    // The root looks at the flags, and most games have none. So their next step is kept at hand.
    const flags = numbers[root];
    const usual = links[root][0] > 0 ? links[root][0] : root;
    const usualLinks = links[usual];
    const usualNumbers = numbers[usual];
    for (let row = from; row < to; row++) {
      let link = flags[row] === 0 ? usualLinks[usualNumbers[row]] : root;
      while (link > 0) link = links[link][numbers[link][row]];
      if (counts[-link] === UNANSWERED) return row;
      counts[-link] += step;
    }
    return to;
  }

  /**
   * Finds the class of a row at which `count` stopped, and says whether the game needs an answer.
   * `example` is called for the first game of a class that is counted.
   */
  needsAnswer(row: number, example: () => Example): boolean {
    const number = -this.#classOf(row);
    if (this.#sectors.isDamaged) return true;
    if (this.#counts[number] !== UNANSWERED) {
      this.#counts[number]++;
      return false;
    }
    if (number >= FIRST_CLASS) this.#counts[number] = 0;
    if (this.#treatments[number] === "count") this.#examples[number] = example();
    return true;
  }

  /** Hands over each class's example with the games that were only counted, and starts again. */
  takeCounts(): [example: Example, games: number][] {
    const counted: [Example, number][] = [];
    this.#examples.forEach((example, number) => {
      if (this.#counts[number] > 0) counted.push([example, this.#counts[number]]);
    });
    this.#examples = [];
    this.#counts.fill(UNANSWERED);
    return counted;
  }

  #classOf(row: number): number {
    this.#root ||= this.#linkFor([], row);
    let link = this.#root;
    while (link > 0) {
      const code = this.#numbers[link][row];
      this.#links[link][code] ||= this.#linkFrom(this.#nodes[link], row);
      link = this.#links[link][code];
    }
    return link;
  }

  /** Where a row goes from a node: to the probe's next column, or by its finding. */
  #linkFrom(node: Node, row: number): number {
    const { findings, probe, column, exits } = node;
    if (column + 1 < probe.columns.length) return this.#addNode({ ...node, column: column + 1 });
    const finding = probe.ask(row);
    if (finding === undefined) return ALONE;
    const key = `${finding.holds} ${finding.detail}`;
    const link = exits.get(key) ?? this.#linkFor([...findings, finding], row);
    if (link !== ALONE) exits.set(key, link);
    return link;
  }

  #linkFor(findings: readonly Finding[], row: number): number {
    const next = this.#classifier.next(findings);
    if (typeof next === "object") {
      const node = { findings, probe: next, column: 0, exits: new Map() };
      return next.columns.length > 0 ? this.#addNode(node) : this.#linkFrom(node, row);
    }
    if (next === "alone" || this.#treatments.length === MOST_CLASSES) return ALONE;
    return 1 - this.#treatments.push(next);
  }

  #addNode(node: Node): number {
    if (this.#linkCount > MOST_LINKS) return ALONE;
    const column = node.probe.columns[node.column];
    const number = this.#links.push(new Int32Array(column.codes)) - 1;
    this.#linkCount += column.codes + 100;
    this.#nodes[number] = node;
    this.#numbers[number] = column.numbers();
    return number;
  }
}
