import { MAX_SOLVE_DEPTH } from "../../base/limits.ts";
import { NULL_MOVE } from "../../chess/move.ts";
import { CombinationSearch, DEFAULT_QUIET_MOVES } from "../../solve/combination.ts";
import { Composition } from "../../solve/composition.ts";
import { DraughtsProver } from "../../solve/draughts_prover.ts";
import { hasLostWithin, keysWithin, type Prover, shortestWin } from "../../solve/forced_win.ts";
import { findShot, missesShot } from "../../solve/shot.ts";
import { chessProverFor, DEFAULT_DEPTH, solveWin } from "../../solve/solve.ts";
import { ofPosition, type Term } from "../term.ts";
import type { AnyView, DraughtsView } from "../view.ts";
import { type Call, inBoth, type Name, ofMove } from "./name.ts";

/** What a win and a loss count as, in a query. */
const DECISIVE_GAIN = 100;

type State = ReturnType<AnyView["at"]>;

function depthOf(call: Call): number {
  call.needs("time");
  return call.integer(1, MAX_SOLVE_DEPTH);
}

/** A prover of the view's family, for the position at a ply. */
function proverAt(view: AnyView, ply: number, depth: number): Prover<State> {
  const { onSearch } = view.context;
  if (view.family === "chess") return chessProverFor(view.at(ply), depth, onSearch);
  return new DraughtsProver(view.variant, depth, onSearch);
}

function winsIn(view: AnyView, call: Call): Term {
  const depth = depthOf(call);
  return ofPosition("boolean", (ply) => {
    const prover = proverAt(view, ply, depth);
    return shortestWin(prover, view.at(ply), depth) > 0;
  });
}

function countKeys(view: AnyView, call: Call): Term {
  const depth = depthOf(call);
  return ofPosition("number", (ply) => {
    const prover = proverAt(view, ply, depth);
    const state = view.at(ply);
    return prover.winsWithin(state, depth) ? keysWithin(prover, state, depth).length : 0;
  });
}

function gain(view: DraughtsView, call: Call): Term<"number"> {
  call.needs("time");
  return ofPosition("number", (ply) => {
    const gain = new CombinationSearch(view.at(ply), DEFAULT_QUIET_MOVES, view.context.onSearch)
      .gain();
    return gain === "win" ? DECISIVE_GAIN : gain === "loss" ? -DECISIVE_GAIN : gain;
  });
}

/** The keys that `solve` lists. With none the text is empty, not missing, so that `!=` works. */
function solution(view: AnyView, depth: number | undefined): Term<"text"> {
  function keysAt(ply: number): readonly string[] {
    const { onSearch } = view.context;
    if (view.family === "chess" || depth !== undefined) {
      return solveWin(view.at(ply), depth ?? DEFAULT_DEPTH, onSearch).keys;
    }
    return new Composition(view.at(ply), DEFAULT_QUIET_MOVES, onSearch).shot?.keys ?? [];
  }
  return ofPosition("text", (ply) => keysAt(ply).join(" "));
}

/** Asks about the position that the move reached, so a slower win within the depth is no miss. */
function missedWin(view: AnyView, call: Call): Term {
  const depth = depthOf(call);
  return ofMove("boolean", (ply) => {
    // A null move is never a key, even where it leaves the defender in zugzwang.
    const isPass = view.family === "chess" && view.moveTo(ply) === NULL_MOVE;
    const prover = proverAt(view, ply - 1, depth);
    if (shortestWin(prover, view.at(ply - 1), depth) === 0) return false;
    return isPass || !hasLostWithin(prover, view.at(ply), depth);
  });
}

function shot(view: DraughtsView, call: Call): Term {
  call.needs("time");
  return ofPosition(
    "boolean",
    (ply) => findShot(view.at(ply), view.context.onSearch) !== undefined,
  );
}

function missedShot(view: DraughtsView, call: Call): Term {
  call.needs("time");
  return ofMove("boolean", (ply) => {
    const played = view.moveName(ply);
    return missesShot(view.at(ply - 1), played, view.context.onSearch);
  });
}

export const solverNames = (): Name[] => [
  inBoth("wins_in(N)", "the side to move wins within N moves", winsIn),
  inBoth("keys(N)", "how many first moves win within N", countKeys),
  { usage: "mate_in(N)", help: "the side to move mates within N moves", chess: winsIn },
  {
    usage: "gain",
    help: "what the best combination gains; a win is 100, a loss -100",
    draughts: gain,
  },
  inBoth(
    "solution",
    "the keys that solve lists, separated by spaces; in draughts those that stand",
    (view, call) => {
      call.needs("time");
      return solution(view, undefined);
    },
  ),
  inBoth(
    "solution(N)",
    "the keys that solve --depth N lists: those of the shortest win",
    (view, call) => solution(view, depthOf(call)),
  ),
  inBoth(
    "missed_win(N)",
    "the mover could win within N, and played a move that does not",
    missedWin,
  ),
  {
    usage: "shot",
    help: "a quiet move starts a combination whose gain lasts, and no move is clearly better",
    draughts: shot,
  },
  {
    usage: "missed_shot",
    help: "there was a shot, and the move played was clearly worse",
    draughts: missedShot,
  },
];
