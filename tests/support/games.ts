// Seeded games of random moves, played by chessops or by the module.
import { Chess, normalizeMove } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSan } from "chessops/san";
import { legalMoves, play } from "../../mod.ts";
import { fc } from "./property.ts";

export const peerPosition = (fen) => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();

export function peerMoves(position) {
  return [...position.allDests()].flatMap(([from, targets]) =>
    [...targets].flatMap((to) =>
      position.board.pawn.has(from) && (to < 8 || to > 55)
        ? ["queen", "rook", "bishop", "knight"].map((promotion) => ({ from, to, promotion }))
        : [normalizeMove(position, { from, to })]
    )
  );
}

export function peerAfter(position, move) {
  const next = position.clone();
  next.play(move);
  return next;
}

/** Numbers that each pick a move. */
export const choices = (least, most) =>
  fc.noBias(fc.array(fc.nat(9999), { minLength: least, maxLength: most, size: "max" }));

export function peerGame(fen, picks) {
  const positions = [peerPosition(fen)], moves = [], sans = [];
  for (const pick of picks) {
    const position = positions.at(-1), legal = peerMoves(position);
    if (legal.length === 0) break;
    moves.push(legal[pick % legal.length]);
    sans.push(makeSan(position, moves.at(-1)));
    positions.push(peerAfter(position, moves.at(-1)));
  }
  const fens = positions.map((position) => makeFen(position.toSetup()));
  return { positions, moves, sans, fens, pgn: `[FEN "${fen}"]\n\n${sans.join(" ")} *\n` };
}

export function playedOn(position, picks) {
  for (const pick of picks) {
    const moves = legalMoves(position);
    if (moves.length > 0) position = play(position, moves[pick % moves.length]);
  }
  return position;
}
