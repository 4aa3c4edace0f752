// Other libraries, asked the way their own manuals ask.
import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { type EnglishDraughtsEngine, EnglishDraughtsEngineFactory } from "rapid-draughts/english";

export function chessopsPosition(fen: string): Chess {
  return Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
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
