// Sets of squares that both families have.
import { bitCount, highestBit } from "../../base/bits.ts";
import { BLACK, WHITE } from "../../base/color.ts";
import { FILE_LETTERS } from "../../base/coordinates.ts";
import { quoted } from "../../base/printable.ts";
import type { HalfBoard } from "../../chess/half_board.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { constant, derived, ofPosition, type Squares, type Term } from "../term.ts";
import type { AnyView, ChessView, DraughtsView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

type InHalf = (half: HalfBoard, turn: number) => number;
type InPair = (state: DraughtsState, pair: number) => number;

/** A set that is found one half of the board at a time. */
export function byHalves(find: InHalf): (view: ChessView) => Term<"set"> {
  return (view) => {
    const result = new Int32Array(2);
    return ofPosition("set", (ply) => {
      const { south, north, turn } = view.at(ply);
      result[0] = find(south, turn);
      result[1] = find(north, turn);
      return result;
    });
  };
}

function byPairs(find: InPair): (view: DraughtsView) => Term<"set"> {
  return (view) => {
    const played = view.setOf(() => true);
    const result = new Int32Array(view.words);
    return ofPosition("set", (ply) => {
      const state = view.at(ply);
      for (let pair = 0; pair < result.length; pair++) {
        result[pair] = find(state, pair) & played[pair];
      }
      return result;
    });
  };
}

function piecesOf(usage: string, help: string, side: (turn: number) => number): Name {
  const chess = byHalves((half, turn) => half.side(side(turn)));
  const draughts = byPairs((state, pair) => state.pieces(pair, side(state.turn)));
  return { usage, help, chess, draughts };
}

function occupied(state: DraughtsState, pair: number): number {
  return state.pieces(pair, WHITE) | state.pieces(pair, BLACK);
}

function around(view: AnyView, call: Call): Term {
  const operand = call.set();
  const { stride, words } = view;
  const result = new Int32Array(words);
  const neighbours: Squares[] = [];
  const neighboursOf = (square: number): Squares => {
    neighbours[square] ??= view.setOf((file, rank) =>
      Math.max(Math.abs(file - square % stride), Math.abs(rank - Math.floor(square / stride))) === 1
    );
    return neighbours[square];
  };
  return derived("set", [operand], (ply) => {
    const squares = operand.at(ply);
    if (squares === undefined) return undefined;
    result.fill(0);
    for (let word = 0; word < words; word++) {
      for (let rest = squares[word]; rest !== 0; rest ^= 1 << highestBit(rest)) {
        const next = neighboursOf(32 * word + highestBit(rest));
        for (let other = 0; other < words; other++) result[other] |= next[other];
      }
    }
    return result;
  });
}

function count(_: AnyView, call: Call): Term {
  const operand = call.set();
  return derived("number", [operand], (ply) => {
    const squares = operand.at(ply);
    if (squares === undefined) return undefined;
    let count = 0;
    for (let word = 0; word < squares.length; word++) count += bitCount(squares[word]);
    return count;
  });
}

export const setNames = (): Name[] => [
  piecesOf("white", "White's pieces", () => WHITE),
  piecesOf("black", "Black's pieces", () => BLACK),
  {
    usage: "empty",
    help: "the free squares",
    chess: byHalves((half) => ~half.occupied),
    draughts: byPairs((state, pair) => ~occupied(state, pair)),
  },
  piecesOf("us", "the pieces of the side to move", (turn) => turn),
  piecesOf("them", "the other side's", (turn) => turn ^ 1),
  {
    usage: "kings",
    help: "the kings",
    chess: byHalves((half) => half.kings),
    draughts: byPairs((state, pair) => state.kings(pair)),
  },
  {
    usage: "men",
    help: "the pieces that are not kings",
    draughts: byPairs((state, pair) => occupied(state, pair) & ~state.kings(pair)),
  },
  inBoth('file("ce")', "the squares of those files", (view, call) => {
    const letters = call.text().toLowerCase();
    const files = FILE_LETTERS.slice(0, view.size);
    if (letters === "" || [...letters].some((letter) => !files.includes(letter))) {
      throw call.refuse(`files are letters from a to ${files.at(-1)}, not ${quoted(letters)}`);
    }
    return constant("set", view.setOf((file) => letters.includes(files[file])));
  }),
  inBoth("rank(N)", "the squares of a rank, from 1 at White's end", (view, call) => {
    const wanted = call.integer(1, view.size) - 1;
    return constant("set", view.setOf((_, rank) => rank === wanted));
  }),
  inBoth("around(S)", "the squares next to those of S", around),
  inBoth("count(S)", "how many squares S has", count),
];
