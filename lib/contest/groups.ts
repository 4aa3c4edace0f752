// Each problem's groups of tests, and their weights.
import { Random } from "../base/random.ts";
import { PIECE_LETTERS, roleName } from "../chess/piece.ts";
import { fileOf, rankOf } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { type Board, draughtsStateOf } from "./board.ts";
import { ROLES } from "./check_mistakes.ts";
import { exposes, whiteMen } from "./jumps_mistakes.ts";
import type { Group } from "./marks.ts";

type Answer = (board: Board) => number;

const CHECK_SAMPLE = [
  "..k.....\nppp.pppp\n........\n.R...B..\n........\n........\nPPPPPPPP\nK.......\n",
  "rnbqk.nr\nppp..ppp\n....p...\n...p....\n.bPP....\n.....N..\nPP..PPPP\nRNBQKB.R\n",
];
const JUMPS_SAMPLE = [
  "........\n........\n.B.B.B..\n........\n.B.B....\n........\n.B.B....\nW.......\n",
];

const BOARDS_FOR_A_PIECE = 24;
const MANY_BOARDS = 180;
const MOST_BOARDS = 1200;
const LONG_CAPTURE = 7;
const MEN_IN_A_CROWD = 18;

export function checkGroups(tests: readonly Board[][], answer: Answer): Group[] {
  const random = new Random(1);
  const all = tests.flat();
  const byAnswer = [0, 1, 2].map((sides) => all.filter((board) => answer(board) === sides));
  // Equal numbers of each answer, in no order, show state that is carried over.
  const mixed = (count: number, fits: (board: Board) => boolean = () => true): Board[] =>
    random.shuffled(byAnswer.flatMap((boards) => boards.filter(fits).slice(0, count / 3)));
  // A piece's boards have no other kind of piece and a run each, so that no other fault spoils them.
  const pieces = ROLES.map((role): Group => {
    const onlyThis = new RegExp(`^[.\\nK${PIECE_LETTERS[role]}]+$`, "i");
    const boards = mixed(BOARDS_FOR_A_PIECE, (board) => onlyThis.test(board));
    return { name: `${roleName(role)}s`, weight: 10, runs: boards.map((board) => [board]) };
  });
  return [
    { name: "sample", weight: 5, runs: [CHECK_SAMPLE] },
    ...pieces,
    { name: "edges", weight: 20, runs: tests },
    { name: "many boards", weight: 15, runs: [mixed(MANY_BOARDS)] },
    { name: "size and time", weight: 10, runs: [mixed(MOST_BOARDS)] },
  ];
}

/** A board is in every group that it fits. The first two after the sample hold them all. */
export function jumpsGroups(tests: readonly Board[][], answer: Answer): Group[] {
  const boards = tests.map((run) => ({
    run,
    state: draughtsStateOf(run[0]),
    captures: answer(run[0]),
  }));
  const group = (
    name: string,
    weight: number,
    fits: (state: DraughtsState, captures: number) => boolean,
  ): Group => {
    const fitting = boards.filter(({ state, captures }) => fits(state, captures));
    return { name, weight, runs: fitting.map(({ run }) => run) };
  };
  const isOnEdge = (square: number): boolean =>
    fileOf(square) % 7 === 0 || rankOf(square) % 7 === 0;
  const isCrowded = (state: DraughtsState): boolean =>
    state.variant.squares.filter((square) => !state.isFree(square)).length >= MEN_IN_A_CROWD;
  const hasLoop = (state: DraughtsState, captures: number): boolean =>
    exposes(state, captures, { startStaysOccupied: true, avoidsOldLandings: true });
  return [
    { name: "sample", weight: 5, runs: [JUMPS_SAMPLE] },
    group("single jumps", 20, (_, captures) => captures < 2),
    group("chains", 20, (_, captures) => captures >= 2),
    group("forks", 10, (state, captures) => exposes(state, captures, { takesFirstJump: true })),
    group("loops", 15, hasLoop),
    group("several men", 10, (state) => whiteMen(state).length > 1),
    group("edges", 10, (state) => whiteMen(state).some(isOnEdge)),
    group("size and time", 10, (state, captures) => captures >= LONG_CAPTURE || isCrowded(state)),
  ];
}
