// Generated queries, with games to run them on and a plain evaluation to hold the answers to.
import { fc } from "./property.ts";

export type Family = "chess" | "draughts";

/** A test that has no other test inside it. `swapped` is the same test with the colours swapped. */
export interface Atom {
  readonly kind: "atom";
  readonly text: string;
  readonly swapped: string;
}

export type Query =
  | Atom
  | { readonly kind: "and" | "or"; readonly left: Query; readonly right: Query }
  | { readonly kind: "not" | "before" | "after" | "ever" | "either"; readonly operand: Query }
  | { readonly kind: "total" | "streak"; readonly operand: Query; readonly least: number };

const atom = (text: string, swapped = text): Atom => ({ kind: "atom", text, swapped });
const pair = (one: string, other: string): Atom[] => [atom(one, other), atom(other, one)];

const PLY_ATOMS = [0, 1, 2, 4, 7].flatMap((ply) => [
  ...["<", "<=", "==", "!=", ">", ">="].map((sign) => atom(`ply ${sign} ${ply}`)),
  atom(`ply in ${ply}..${ply + 2}`),
  atom(`${ply} < ply`),
]);

const RECORD_ATOMS = [
  ...pair('.White == "Ann"', '.Black == "Ann"'),
  ...pair(".WhiteElo >= 2000", ".BlackElo >= 2000"),
  ...pair('result == "1-0"', 'result == "0-1"'),
  atom('.Event ~ "open"'),
  atom("plies > 4"),
];

const BOARD_ATOMS: Record<Family, Atom[]> = {
  chess: [
    atom("mate"),
    atom("check"),
    ...pair(
      'position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b")',
      'position("rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPPPPPP/RNBQKBNR w")',
    ),
    ...pair('position("7k/8/6K1/8/8/8/8/R7 b")', 'position("r7/8/8/8/8/6k1/8/7K w")'),
    ...pair('pattern("8/8/8/8/8/8/4P3/8")', 'pattern("8/4p3/8/8/8/8/8/8")'),
    ...pair('pattern("8/8/8/4p3/8/8/3P4/8")', 'pattern("8/3p4/8/8/4P3/8/8/8")'),
    ...pair('material("KRvK")', 'material("KvKR")'),
    ...pair('material("KRP*vKP+")', 'material("KP+vKRP*")'),
  ],
  draughts: [
    atom("captures > 0"),
    ...pair('position("B:W28,31,33-50:B1-20")', 'position("W:W31-50:B1-18,20,23")'),
    ...pair('position("B:W21,31,32,43:B9,17,19,38")', 'position("W:W13,32,34,42:B8,19,20,30")'),
    ...pair('pattern("W:W28:B19")', 'pattern("W:W32:B23")'),
    ...pair('pattern("W:W31,32,43:B9")', 'pattern("W:W42:B8,19,20")'),
  ],
};

/** Tests for one family, nested up to `depth` operators deep. `queryText` spells them. */
export function queries(family: Family, depth = 3): fc.Arbitrary<Query> {
  const atoms = fc.oneof(
    ...[PLY_ATOMS, RECORD_ATOMS, BOARD_ATOMS[family], BOARD_ATOMS[family]].map((some) =>
      fc.constantFrom(...some)
    ),
  );
  if (depth === 0) return fc.noBias(atoms);
  const operand = queries(family, depth - 1);
  const junctions = fc.record({
    kind: fc.constantFrom("and", "or"),
    left: operand,
    right: operand,
  });
  const calls = fc.record({
    kind: fc.constantFrom("not", "before", "after", "ever", "either"),
    operand,
  });
  const counts = fc.record({
    kind: fc.constantFrom("total", "streak"),
    operand,
    least: fc.integer({ min: 1, max: 3 }),
  });
  return fc.noBias(fc.oneof(
    { arbitrary: atoms, weight: 2 },
    { arbitrary: junctions, weight: 4 },
    { arbitrary: calls, weight: 4 },
    { arbitrary: counts, weight: 1 },
  ));
}

export function queryText(query: Query): string {
  switch (query.kind) {
    case "atom":
      return query.text;
    case "and":
    case "or":
      return `(${queryText(query.left)} ${query.kind} ${queryText(query.right)})`;
    case "not":
      return `(not ${queryText(query.operand)})`;
    case "total":
      return `total(${queryText(query.operand)}) >= ${query.least}`;
    case "streak":
      // A streak of a game's measure alone is refused.
      return `streak(${queryText(query.operand)} and ply >= 0) >= ${query.least}`;
    default:
      return `${query.kind}(${queryText(query.operand)})`;
  }
}

/** Every atom that `queries` draws on. The swapped form of each is among them. */
export function atomsOf(family: Family): Atom[] {
  return [...PLY_ATOMS, ...RECORD_ATOMS, ...BOARD_ATOMS[family]];
}

/** Whether a query holds at each ply of one game, given the same for its atoms. Skips no ply. */
export function truthByPly(
  query: Query,
  ofAtom: (text: string) => boolean[],
  isSwapped = false,
): boolean[] {
  if (query.kind === "atom") return ofAtom(isSwapped ? query.swapped : query.text);
  const truth = (part: Query, swaps = isSwapped) => truthByPly(part, ofAtom, swaps);
  if ("left" in query) {
    const right = truth(query.right);
    return truth(query.left).map((left, ply) =>
      query.kind === "and" ? left && right[ply] : left || right[ply]
    );
  }
  const values = truth(query.operand);
  switch (query.kind) {
    case "not":
      return values.map((value) => !value);
    case "before":
      return [false, ...values.slice(0, -1)];
    case "after":
      return [...values.slice(1), false];
    case "ever":
      return values.map(() => values.includes(true));
    case "either":
      return truth(query.operand, !isSwapped).map((value, ply) => value || values[ply]);
    case "total":
      return values.map(() => values.filter(Boolean).length >= query.least);
    case "streak":
      return values.map((_, ply) => ply - values.lastIndexOf(false, ply) >= query.least);
  }
}

const TAGS = [
  '[Event "City Open"]\n[White "Ann"]\n[Black "Bob"]\n[WhiteElo "2100"]\n[BlackElo "1900"]',
  '[Event "Club"]\n[White "Bob"]\n[Black "Ann"]\n[WhiteElo "?"]\n[BlackElo "2000"]',
  '[Event "Open"]\n[White "Cy"]\n[Black "Bob"]',
];

function gamesFrom(extraTag: string, games: [movetext: string, fen?: string][]): string {
  return games.map(([movetext, fen], at) =>
    `${TAGS[at % TAGS.length]}\n${extraTag}${fen ? `[FEN "${fen}"]\n` : ""}\n${movetext}\n\n`
  ).join("");
}

/** Short games that meet the atoms. One has no moves, so that a stale count of plies shows. */
export const QUERY_GAMES: Record<Family, string> = {
  chess: gamesFrom("", [
    ["1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"],
    ["1. f3 e5 2. g4 Qh4# 0-1"],
    ["*"],
    ["1... e5 2. Nf3 *", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1"],
    ["1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 4. Be2 Bg4 5. d4 1/2-1/2"],
    ["1. Kxg6 Kg8 2. Ra2 Kh8 3. Ra1 Kg8 4. Ra8# 1-0", "7k/8/6p1/6K1/8/8/8/R7 w - - 0 1"],
    ["1... Kxg3 2. Kg1 Rb8 3. Kh1 Ra8 4. Kg1 Ra1# 0-1", "r7/8/8/8/6k1/6P1/8/7K b - - 0 1"],
  ]),
  draughts: gamesFrom('[GameType "20"]\n', [
    ["1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 1-0"],
    ["1... 19-23 2. 32-28 23x32 3. 37x28 0-1", "B:W31-50:B1-20"],
    ["*"],
    ["1. 26-21 17x28 2. 43x3 1-0", "W:W26,31,32,43:B9,17,19,38"],
    ["1... 25-30 2. 34x23 8x48 0-1", "B:W13,32,34,42:B8,19,20,25"],
  ]),
};
