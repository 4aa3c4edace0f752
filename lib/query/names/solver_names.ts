import { MAX_SOLVE_DEPTH } from "../../base/limits.ts";
import { NULL_MOVE } from "../../chess/move.ts";
import { CombinationSearch, DEFAULT_QUIET_MOVES } from "../../solve/combination.ts";
import { DraughtsProver } from "../../solve/draughts_prover.ts";
import { hasLostWithin, keysWithin, type Prover, shortestWin } from "../../solve/forced_win.ts";
import { chessProverFor, type Goal, solveFor } from "../../solve/solve.ts";
import { ofPosition, type Term } from "../term.ts";
import type { AnyView, DraughtsView } from "../view.ts";
import { type Call, inBoth, type Name, ofMove } from "./name.ts";

/** What a win and a loss count as, in a query. */
const DECISIVE_GAIN = 100;

type Question = <State>(prover: Prover<State>, state: State, depth: number) => number | boolean;

function depthOf(call: Call): number {
  call.needs("time");
  return call.integer(1, MAX_SOLVE_DEPTH);
}

function proving(usage: string, help: string, type: "number" | "boolean", ask: Question): Name {
  return {
    usage,
    help,
    chess(view, call) {
      const depth = depthOf(call);
      return ofPosition(type, (ply) => {
        const state = view.at(ply);
        return ask(chessProverFor(state, depth, view.context.onSearch), state, depth);
      });
    },
    draughts(view, call) {
      const depth = depthOf(call);
      return ofPosition(type, (ply) => {
        const prover = new DraughtsProver(view.variant, depth, view.context.onSearch);
        return ask(prover, view.at(ply), depth);
      });
    },
  };
}

const wins: Question = (prover, state, depth) => shortestWin(prover, state, depth) > 0;
const countKeys: Question = (prover, state, depth) =>
  prover.winsWithin(state, depth) ? keysWithin(prover, state, depth).length : 0;

function gain(view: DraughtsView, call: Call): Term<"number"> {
  call.needs("time");
  return ofPosition("number", (ply) => {
    const gain = new CombinationSearch(view.at(ply), DEFAULT_QUIET_MOVES, view.context.onSearch)
      .gain();
    return gain === "win" ? DECISIVE_GAIN : gain === "loss" ? -DECISIVE_GAIN : gain;
  });
}

/** The keys that `solve` lists. With none the text is empty, not missing, so that `!=` works. */
function solution(view: AnyView, depth: Goal["depth"]): Term<"text"> {
  const goal = { depth, isCombination: false };
  return ofPosition(
    "text",
    (ply) => solveFor(view.at(ply), goal, view.context.onSearch).solution.keys.join(" "),
  );
}

/** Asks about the position that the move reached, so a slower win within the depth is no miss. */
function missesWin<State>(
  prover: Prover<State>,
  view: { at(ply: number): State },
  ply: number,
  depth: number,
): boolean {
  return shortestWin(prover, view.at(ply - 1), depth) > 0 &&
    !hasLostWithin(prover, view.at(ply), depth);
}

const MISSED_WIN: Name = {
  usage: "missed_win(N)",
  help: "the mover could win within N, and played a move that does not",
  chess(view, call) {
    const depth = depthOf(call);
    return ofMove("boolean", (ply) => {
      const isPass = view.moveTo(ply) === NULL_MOVE;
      const before = view.at(ply - 1);
      const prover = chessProverFor(before, depth, view.context.onSearch);
      // A null move is never a key, even where it leaves the defender in zugzwang.
      return isPass ? shortestWin(prover, before, depth) > 0 : missesWin(prover, view, ply, depth);
    });
  },
  draughts(view, call) {
    const depth = depthOf(call);
    return ofMove("boolean", (ply) => {
      const prover = new DraughtsProver(view.variant, depth, view.context.onSearch);
      return missesWin(prover, view, ply, depth);
    });
  },
};

function missedShot(view: DraughtsView, call: Call): Term {
  const hadShot = call.expand("before(shot)").at;
  const keys = solution(view, undefined).at;
  return ofMove(
    "boolean",
    (ply) => hadShot(ply) === true && !keys(ply - 1)?.split(" ").includes(view.moveName(ply)),
  );
}

export const solverNames = (): Name[] => [
  proving("wins_in(N)", "the side to move wins within N moves", "boolean", wins),
  proving("keys(N)", "how many first moves win within N", "number", countKeys),
  {
    ...proving("mate_in(N)", "the side to move mates within N moves", "boolean", wins),
    draughts: undefined,
  },
  {
    usage: "gain",
    help: "what the best combination gains; a win is 100, a loss -100",
    draughts: gain,
  },
  inBoth("solution", "the keys that solve lists, separated by spaces", (view, call) => {
    call.needs("time");
    return solution(view, undefined);
  }),
  inBoth(
    "solution(N)",
    "the keys that solve --depth N lists: those of the shortest win",
    (view, call) => solution(view, depthOf(call)),
  ),
  MISSED_WIN,
  {
    usage: "missed_shot",
    help: "there was a shot, and the move was none of its keys",
    draughts: missedShot,
  },
];
