// Reads what a job is asked to do, and works out which stored games are sure to get the same answer.
// It knows the options below and the forms of forms.ts. With any other, each game is answered alone.
import { BLACK, WHITE } from "../base/color.ts";
import type { Settings } from "../formats/settings.ts";
import { parseQuery, partsOfAnd, type Syntax } from "../query/parser.ts";
import {
  fieldsIn,
  type Form,
  formOfTest,
  leavesOf,
  NOWHERE,
  PERHAPS,
  tagsInColumn,
  whereItHolds,
  writtenOut,
} from "./forms.ts";
import type { Classifier, Finding, Probe, Treatment } from "./game_classes.ts";
import type { Probes } from "./probes.ts";

/** What the planner reads of a job's spec. */
export interface PlannedSpec {
  readonly settings: Settings;
  readonly tests?: readonly string[];
  readonly player?: readonly string[];
  readonly columns?: string;
  readonly sort?: string;
  readonly uniqueBy?: string;
  readonly split?: string;
  readonly inverts?: boolean;
}

/** With only these in its spec, a job treats alike all games that agree in its tests and columns. */
const KEYS_FOR_COUNTING =
  /* @__PURE__ */ "settings tests player columns headings sort descending sortColumns mostMatches sample minCount playsAll onlyCounts inverts"
    .split(" ");
/** With these too, it still gives nothing for a game that fails its tests. */
const KEYS_FOR_SKIPPING = /* @__PURE__ */ "plies takesPositions isUnique uniqueBy split form".split(
  " ",
);

/** One of the tests that must all hold, with its form if that is listed. */
interface Condition {
  readonly syntax: Syntax;
  readonly form: Form | undefined;
}

function hasOnly(spec: object, keys: readonly string[]): boolean {
  return Object.entries(spec).every(([key, value]) =>
    value === undefined || value === false || keys.includes(key)
  );
}

function expressionsIn(text: string | undefined): Syntax[] {
  if (text === undefined) return [];
  const { columns, definitions } = parseQuery(text, true);
  return columns.map(({ body }) => writtenOut(body, definitions));
}

/**
 * The listed conditions that may rule a game out. An unlisted one may give a warning, so a game is
 * skipped only if the evaluator would have given it up before it asked any of those.
 */
function decisiveForms(conditions: readonly Condition[], probes: Probes): Form[] {
  if (conditions.every(({ form }) => form)) return conditions.flatMap(({ form }) => form ?? []);
  const terms = conditions.map(({ syntax }) => probes.compile(syntax));
  const isAskedBefore = (one: number, other: number): boolean => {
    const [first, second] = [terms[one], terms[other]];
    if (first === undefined || second === undefined) return false;
    const isAskedInPlay = second.reads === "position" && second.viable === undefined;
    if (!isAskedInPlay) return first.reads === "fields" && one < other;
    return first.reads !== "position" || one < other;
  };
  return conditions.flatMap(({ form }, at) =>
    form && conditions.every((other, otherAt) => other.form || isAskedBefore(at, otherAt))
      ? form
      : []
  );
}

export class QueryPlan implements Classifier {
  /** Whether it can rule any game out. */
  readonly hasFilter: boolean;
  readonly #spec: PlannedSpec;
  readonly #sides: readonly number[];
  readonly #form: Form;
  /** The probes that every game is put to, and then those that only games to be counted are. */
  readonly #filter: Probe[] = [];
  readonly #grouping: Probe[] | undefined;
  readonly #ofPlayers: Probe[];
  /** For each side, the probe of each leaf of the form. */
  readonly #ofLeaves: Map<Form, Probe>[];
  readonly #isWholeTest: boolean;
  readonly #maySkip: boolean;

  /** `mayCount` says that the task can answer many games at once. */
  constructor(spec: PlannedSpec, probes: Probes, mayCount: boolean) {
    const { tests = [], player } = spec;
    const conditions = tests.flatMap(expressionsIn).flatMap(partsOfAnd)
      .map((syntax) => ({ syntax, form: formOfTest(syntax) }));
    const forms = decisiveForms(conditions, probes);
    const leaves = forms.flatMap(leavesOf);
    const isKnown = hasOnly(spec, [...KEYS_FOR_COUNTING, ...KEYS_FOR_SKIPPING]);
    this.#spec = spec;
    this.#sides = player ? [WHITE, BLACK] : [WHITE];
    this.#form = { kind: "and", parts: forms };
    this.#isWholeTest = forms.length === conditions.length &&
      leaves.every(({ kind }) => kind !== "board");
    this.#maySkip = isKnown && !spec.inverts;
    this.#ofPlayers = player ? this.#sides.map((side) => probes.player(player, side)) : [];
    this.#ofLeaves = this.#sides.map((side) => probesOfLeaves(leaves, side, probes));
    this.#grouping = mayCount && hasOnly(spec, KEYS_FOR_COUNTING)
      ? this.#groupingBy(probes)
      : undefined;
    const ofTests = [...this.#ofPlayers, ...this.#ofLeaves.flatMap((map) => [...map.values()])];
    this.hasFilter = this.#maySkip && ofTests.length > 0;
    if (!this.hasFilter && !this.#grouping) return;
    // A run warns of a field that no game has, so games that differ in having one are kept apart.
    const tested = leaves.flatMap((leaf) => leaf.kind === "tags" ? fieldsIn(leaf.syntax) : []);
    const fields = [...tests, spec.columns, spec.sort, spec.uniqueBy, spec.split]
      .flatMap(expressionsIn).flatMap(fieldsIn).filter((field) => !tested.includes(field));
    const readsBoard = leaves.some(({ kind }) => kind !== "tags") || !this.#isWholeTest;
    this.#filter = [
      probes.flags(),
      ...readsBoard ? probes.rules() : [],
      ...new Set([...fields.map((field) => probes.presence(field)), ...ofTests]),
    ];
  }

  /** The probes of a tally's columns and result, if the columns are made of tags. A count needs none. */
  #groupingBy(probes: Probes): Probe[] | undefined {
    const { columns } = this.#spec;
    if (columns === undefined) return [];
    const tags = [columns, "score"].flatMap(expressionsIn).map(tagsInColumn);
    if (!tags.every((some) => some !== undefined)) return undefined;
    const all = tags.flat().flatMap((tag) => [probes.value(tag, WHITE), probes.value(tag, BLACK)]);
    return [...new Set(all)];
  }

  next(findings: readonly Finding[]): Probe | Treatment {
    const filter = this.#filter;
    if (filter.length === 0) return "alone";
    if (findings.length < filter.length) return filter[findings.length];
    const holds = (probe: Probe | undefined): number =>
      probe ? findings[filter.indexOf(probe)].holds : PERHAPS;
    const verdicts = this.#sides
      .filter((side) => holds(this.#ofPlayers[side]) !== NOWHERE)
      .map((side) => whereItHolds(this.#form, (leaf) => holds(this.#ofLeaves[side].get(leaf))));
    const fails = verdicts.every((verdict) => verdict === NOWHERE);
    if (fails && this.#maySkip) return "skip";
    const isDecided = fails || (this.#isWholeTest && !verdicts.includes(PERHAPS));
    if (!isDecided || this.#grouping === undefined) return "alone";
    return this.#grouping[findings.length - filter.length] ?? "count";
  }
}

function probesOfLeaves(leaves: readonly Form[], side: number, probes: Probes): Map<Form, Probe> {
  const found = new Map<Form, Probe>();
  for (const leaf of leaves) {
    if (leaf.kind === "tags") found.set(leaf, probes.test(leaf.syntax, side));
    if (leaf.kind === "position") found.set(leaf, probes.position(leaf.syntax, leaf.isSwapped));
  }
  return found;
}
