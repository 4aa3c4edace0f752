// The move that led to a position.
import { quoted } from "../../base/printable.ts";
import { bytesOf } from "../../base/text/bytes.ts";
import {
  capturedRole,
  isCastling,
  isEnPassant,
  landingOf,
  NULL_MOVE,
  originOf,
  promotionOf,
  targetOf,
} from "../../chess/move.ts";
import {
  BETWEEN_SQUARES,
  FIRST_RANK,
  formOf,
  LONG_CASTLING,
  NO_HINT,
  NO_SHAPE,
  PASS,
  readShape,
  SHORT_CASTLING,
  statedOrigin,
  statedPromotion,
  statedRole,
  statedTarget,
  TO_SQUARE,
} from "../../chess/move_shape.ts";
import { EMPTY, roleName, roleOf } from "../../chess/piece.ts";
import type { ChessState } from "../../chess/state.ts";
import { writeUci } from "../../chess/write_move.ts";
import { countDraughtsPieces } from "../../draughts/worth.ts";
import { commentAt, nagsAt, plainComment } from "../../formats/game/tree/notes.ts";
import type { Term, Type } from "../term.ts";
import type { AnyView, ChessView, DraughtsView } from "../view.ts";
import { type Call, chessSet, inBoth, inChess, type Name, ofMove } from "./name.ts";

function ofChessMove<Of extends Type>(
  type: Of,
  read: (before: ChessState, move: number) => ReturnType<Term<Of>["at"]>,
): (view: ChessView) => Term<Of> {
  return (view) =>
    ofMove(type, (ply) => {
      const move = view.moveTo(ply);
      return read(view.at(ply - 1), move);
    });
}

function end(usage: string, help: string, isStart: boolean): Name {
  return {
    usage,
    help,
    chess: (view) =>
      ofMove(
        "set",
        chessSet((ply, out) => {
          const move = view.moveTo(ply);
          return move === NULL_MOVE
            ? out
            : out.assignSquare(isStart ? originOf(move) : landingOf(view.at(ply - 1), move));
        }).at,
      ),
    draughts(view) {
      const result = new Int32Array(view.words);
      return ofMove("set", (ply) => {
        const square = view.endOfMove(ply, isStart);
        result.fill(0)[square >> 5] = 1 << square;
        return result;
      });
    },
  };
}

function roleOrMissing(role: number): string | undefined {
  return role === EMPTY ? undefined : roleName(role);
}

function captured(before: ChessState, move: number): string | undefined {
  return roleOrMissing(capturedRole(before, move));
}

function wasKing(view: DraughtsView, ply: number): boolean {
  const from = view.endOfMove(ply, true);
  return view.at(ply - 1).isKing(from);
}

/** Whether a text with this shape could name a move, whatever other moves it might name too. */
function fitsShape(state: ChessState, move: number, shape: number): boolean {
  const form = formOf(shape);
  const from = originOf(move);
  const to = targetOf(move);
  const role = statedRole(shape);
  if (move === NULL_MOVE || form === PASS) return move === NULL_MOVE && form === PASS;
  const origin = statedOrigin(shape);
  const target = statedTarget(shape);
  if (isCastling(state, move)) {
    if (form !== BETWEEN_SQUARES) return form === (to > from ? SHORT_CASTLING : LONG_CASTLING);
    return origin === from && (target === to || target === landingOf(state, move));
  }
  const fitsOrigin = form === BETWEEN_SQUARES
    ? origin === from
    : form === TO_SQUARE && [NO_HINT, from & 7, FIRST_RANK + (from >> 3)].includes(origin);
  return target === to && fitsOrigin && (role === EMPTY || role === roleOf(state.pieceAt(from))) &&
    [EMPTY, promotionOf(move)].includes(statedPromotion(shape));
}

function playedInChess(view: ChessView, call: Call): Term {
  const text = call.text().trim();
  const bytes = bytesOf(text);
  const shape = readShape(bytes, 0, bytes.length);
  if (shape === NO_SHAPE) throw call.refuse(`${quoted(text)} is not a move in SAN or UCI`);
  const mustTake = text.includes("x");
  const to = formOf(shape) === TO_SQUARE ? statedTarget(shape) : -1;
  return ofMove("boolean", (ply) => {
    const move = view.moveTo(ply);
    if (to >= 0 && targetOf(move) !== to) return false;
    const before = view.at(ply - 1);
    return fitsShape(before, move, shape) && (!mustTake || capturedRole(before, move) !== EMPTY);
  });
}

function playedInDraughts(view: DraughtsView, call: Call): Term {
  const squares = call.text().trim().split(/[-x:]/).map((name) => view.squareNamed(name));
  if (squares.length < 2 || squares.includes(-1)) {
    throw call.refuse(`${quoted(call.text())} is not a move in ${view.variant.name} draughts`);
  }
  const inFull = squares.map((square) => view.names[square]).join(view.variant.rules.captureSign);
  return ofMove("boolean", (ply) => {
    if (view.endOfMove(ply, true) !== squares[0] || view.endOfMove(ply, false) !== squares.at(-1)) {
      return false;
    }
    const name = squares.length > 2 ? view.moveName(ply) : "";
    return name.split(/[x:]/).length <= 2 || name === inFull;
  });
}

function comment({ context }: AnyView, call: Call): Term {
  call.needs("notes");
  return ofMove("text", (ply) => {
    const { game } = context.record;
    const text = game && commentAt(game, ply);
    return text === undefined ? undefined : plainComment(text);
  });
}

const PIECES: readonly string[] = ["pawn", "knight", "bishop", "rook", "queen", "king", "man"];

export const moveNames = (): Name[] => [
  inBoth("move", "its name, in SAN or PDN", (view) => ofMove("text", (ply) => view.moveName(ply))),
  {
    usage: 'played("Qxf7")',
    help: "that text could name it",
    chess: playedInChess,
    draughts: playedInDraughts,
  },
  end("from", "the square that it left", true),
  end("to", "the square where it landed; in castling, the king's", false),
  {
    usage: "piece",
    help: "what moved",
    values: PIECES,
    chess: ofChessMove(
      "text",
      (before, move) => move === NULL_MOVE ? undefined : roleName(before.pieceAt(originOf(move))),
    ),
    draughts: (view) => ofMove("text", (ply) => wasKing(view, ply) ? "king" : "man"),
  },
  {
    usage: "taken",
    help: "how many pieces it took",
    chess: ofChessMove("number", (before, move) => Number(capturedRole(before, move) !== EMPTY)),
    draughts: (view) =>
      ofMove("number", (ply) => {
        const before = view.at(ply - 1);
        const victim = before.turn ^ 1;
        return countDraughtsPieces(before, victim) - countDraughtsPieces(view.at(ply), victim);
      }),
  },
  {
    usage: "victims",
    help: "the squares of the pieces that it took",
    draughts(view) {
      const result = new Int32Array(view.words);
      return ofMove("set", (ply) => {
        const before = view.at(ply - 1);
        const victim = before.turn ^ 1;
        for (let pair = 0; pair < result.length; pair++) result[pair] = before.pieces(pair, victim);
        const after = view.at(ply);
        for (let pair = 0; pair < result.length; pair++) {
          result[pair] &= ~after.pieces(pair, victim);
        }
        return result;
      });
    },
  },
  {
    usage: "promotion",
    help: "what the piece became, if anything",
    values: PIECES.filter((piece) => piece !== "pawn" && piece !== "man"),
    chess: (view) => ofMove("text", (ply) => roleOrMissing(promotionOf(view.moveTo(ply)))),
    draughts: (view) =>
      ofMove("text", (ply) => {
        const to = view.endOfMove(ply, false);
        return !wasKing(view, ply) && view.at(ply).isKing(to) ? "king" : undefined;
      }),
  },
  inBoth("comment", "its comments, as one text", comment),
  inBoth("nag(N)", "it has that NAG; !? is 5", (view, call) => {
    const nag = call.integer(0, 255);
    call.needs("notes");
    return ofMove("boolean", (ply) => {
      const { game } = view.context.record;
      return game && nagsAt(game, ply).includes(nag);
    });
  }),
  { usage: "uci", help: "its name in UCI", chess: ofChessMove("text", writeUci) },
  {
    ...inChess("captured", "what it took, if anything", ofChessMove("text", captured)),
    values: PIECES.filter((piece) => piece !== "king" && piece !== "man"),
  },
  { usage: "castling", help: "it was castling", chess: ofChessMove("boolean", isCastling) },
  { usage: "en_passant", help: "it took en passant", chess: ofChessMove("boolean", isEnPassant) },
];
