// Sets of squares that only chess has.
import { BLACK, WHITE } from "../../base/color.ts";
import { addAttacks, findAttackers } from "../../chess/attacks.ts";
import { findCheckers, findCheckersOf } from "../../chess/check.ts";
import { KingThreats } from "../../chess/king_threats.ts";
import { DARK_SQUARES } from "../../chess/material.ts";
import {
  BISHOP,
  EMPTY,
  KING,
  KNIGHT,
  ownerOf,
  PAWN,
  PIECE_LETTERS,
  QUEEN,
  roleName,
  roleOf,
  ROOK,
} from "../../chess/piece.ts";
import { northBit, southBit, SquareSet } from "../../chess/square_set.ts";
import type { ChessState } from "../../chess/state.ts";
import { constant, type Squares, type Term } from "../term.ts";
import type { ChessView } from "../view.ts";
import { asOfMove, type Call, chessSet, inChess, type Name } from "./name.ts";
import { byHalves } from "./set_names.ts";

const pieces = /* @__PURE__ */ new SquareSet();
const found = /* @__PURE__ */ new SquareSet();
const threats = /* @__PURE__ */ new KingThreats();

export function pieceSet(letter: string): (view: ChessView) => Term<"set"> {
  const piece = PIECE_LETTERS.indexOf(letter);
  return byHalves((half) => half.withRole(roleOf(piece)) & half.side(ownerOf(piece)));
}

/** After a legal move, only the side to move can be in check. */
function checkers(view: ChessView): Term {
  return chessSet((ply, out) => {
    const state = view.at(ply);
    return ply > 0 ? findCheckersOf(state, state.turn, out) : findCheckers(state, out);
  });
}

function foundBy(find: typeof findPinned): (view: ChessView) => Term {
  return (view) => chessSet((ply, out) => find(view.at(ply), out));
}

function findPinned(state: ChessState, out: SquareSet): SquareSet {
  for (let side = WHITE; side <= BLACK; side++) {
    for (state.findPieces(KING, side, pieces); !pieces.isEmpty;) {
      const { pinned } = threats.find(state, pieces.pop(), side);
      out.assign(out.south | pinned.south, out.north | pinned.north);
    }
  }
  return out;
}

function findHanging(state: ChessState, out: SquareSet): SquareSet {
  for (pieces.assign(state.south.occupied, state.north.occupied); !pieces.isEmpty;) {
    const square = pieces.pop();
    const piece = state.pieceAt(square);
    const owner = ownerOf(piece);
    if (roleOf(piece) === KING || findAttackers(state, square, owner ^ 1, found).isEmpty) continue;
    if (!findAttackers(state, square, owner, found).isEmpty) continue;
    out.assign(out.south | southBit(square), out.north | northBit(square));
  }
  return out;
}

/** The pawns that have, or lack, a pawn of one side on the squares that `matters` picks out. */
function pawnsWhere(
  looksAt: "friends" | "enemies",
  isWanted: boolean,
  matters: (filesApart: number, ranksAhead: number) => boolean,
): (view: ChessView) => Term {
  return (view) => {
    const masks: Squares[] = [];
    const maskOf = (side: number, square: number): Squares => {
      masks[side * 64 + square] ??= view.setOf((file, rank) =>
        matters(Math.abs(file - (square & 7)), (rank - (square >> 3)) * (side === WHITE ? 1 : -1))
      );
      return masks[side * 64 + square];
    };
    return chessSet((ply, out) => {
      const state = view.at(ply);
      for (let side = WHITE; side <= BLACK; side++) {
        state.findPieces(PAWN, looksAt === "friends" ? side : side ^ 1, found);
        for (state.findPieces(PAWN, side, pieces); !pieces.isEmpty;) {
          const square = pieces.pop();
          const mask = maskOf(side, square);
          if ((((found.south & mask[0]) | (found.north & mask[1])) !== 0) !== isWanted) continue;
          out.assign(out.south | southBit(square), out.north | northBit(square));
        }
      }
      return out;
    });
  };
}

/** Gathers something for each square of the operand. */
function fromEach(
  add: (state: ChessState, square: number, out: SquareSet) => void,
): (view: ChessView, call: Call) => Term {
  return (view, call) => {
    const { at } = call.set();
    return chessSet((ply, out) => {
      const squares = at(ply);
      if (squares === undefined) return undefined;
      const state = view.at(ply);
      for (pieces.assign(squares[0], squares[1]); !pieces.isEmpty;) add(state, pieces.pop(), out);
      return out;
    });
  };
}

function addAttacksFrom(state: ChessState, square: number, out: SquareSet): void {
  const piece = state.pieceAt(square);
  if (piece !== EMPTY) addAttacks(piece, square, state.south.occupied, state.north.occupied, out);
}

function addAttackers(state: ChessState, square: number, out: SquareSet): void {
  for (let side = WHITE; side <= BLACK; side++) {
    findAttackers(state, square, side, found);
    out.assign(out.south | found.south, out.north | found.north);
  }
}

export const chessSetNames = (): Name[] => [
  ...[QUEEN, ROOK, BISHOP, KNIGHT, PAWN].map((role): Name => ({
    usage: `${roleName(role)}s`,
    help: `the ${roleName(role)}s of both sides`,
    chess: byHalves((half) => half.withRole(role)),
  })),
  inChess(
    "light",
    "the light squares",
    () => constant("set", new Int32Array(2).fill(~DARK_SQUARES)),
  ),
  inChess("dark", "the dark squares", () => constant("set", new Int32Array(2).fill(DARK_SQUARES))),
  inChess("checkers", "the pieces that give check", (view) => asOfMove(checkers(view))),
  inChess("pinned", "the pieces pinned to their own king", foundBy(findPinned)),
  inChess(
    "hanging",
    "the pieces, kings aside, that are attacked and not defended",
    foundBy(findHanging),
  ),
  {
    usage: "passed",
    help: "pawns with no enemy pawn ahead on their own or an adjacent file",
    chess: pawnsWhere("enemies", false, (files, ranks) => files <= 1 && ranks > 0),
  },
  {
    usage: "isolated",
    help: "pawns with no pawn of their own colour on an adjacent file",
    chess: pawnsWhere("friends", false, (files) => files === 1),
  },
  {
    usage: "doubled",
    help: "pawns that share a file with a pawn of their own colour",
    chess: pawnsWhere("friends", true, (files, ranks) => files === 0 && ranks !== 0),
  },
  inChess(
    "attacks(S)",
    "the squares that the pieces on S attack or defend",
    fromEach(addAttacksFrom),
  ),
  inChess(
    "attackers(S)",
    "the pieces of either side that attack or defend S",
    fromEach(addAttackers),
  ),
];
