// Other libraries, asked the way their own manuals ask.
import { Chess, type Position } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { type Game, type PgnNodeData, startingPosition } from "chessops/pgn";
import { parseSan } from "chessops/san";
import { type EnglishDraughtsEngine, EnglishDraughtsEngineFactory } from "rapid-draughts/english";

export function chessopsPosition(fen: string): Chess {
  return Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
}

export function chessopsPositions({ headers, moves }: Game<PgnNodeData>): Position[] {
  const positions = [startingPosition(headers).unwrap()];
  for (const { san } of moves.mainline()) {
    const next = positions.at(-1)!.clone();
    next.play(parseSan(next, san)!);
    positions.push(next);
  }
  return positions;
}

export function rapidPerft(
  depth: number,
  engine: EnglishDraughtsEngine = EnglishDraughtsEngineFactory.setup(),
): number {
  if (depth === 1) return engine.moves.length;
  let total = 0;
  for (const move of engine.moves) {
    const next = engine.clone();
    next.move(move);
    total += rapidPerft(depth - 1, next);
  }
  return total;
}
