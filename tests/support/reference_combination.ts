// Combinations by plain minimax over the module's moves, with no cuts and no table.
import { type DraughtsMove, type DraughtsPosition, legalMoves, play } from "../../mod.ts";

const WIN = 1000;

function worthOf(position: DraughtsPosition, attacker: string): number {
  const flies = !["english", "italian", "contest"].includes(position.rules),
    { rows } = position.toJSON();
  const worth = (man: string, king: string, lastButOne: number): number =>
    rows.reduce((sum, row, at) => {
      const count = (symbol: string): number => row.split(symbol).length - 1;
      return sum + count(king) * (flies ? 3 : 2) +
        count(man) * (flies && at === lastButOne ? 2 : 1);
    }, 0);
  const lead = worth("⛀", "⛁", 1) + worth("W", "?", 1) - worth("⛂", "⛃", rows.length - 2) -
    worth("B", "?", rows.length - 2);
  return attacker === "white" ? lead : -lead;
}

const isCapture = (move: DraughtsMove): boolean => move.captured.length > 0;

function defend(position: DraughtsPosition, replies: DraughtsMove[], quietMoves: number): number {
  return Math.min(
    WIN,
    ...replies.map((reply) =>
      Math.max(-WIN, ...attacks(play(position, reply), quietMoves).map(([, value]) => value))
    ),
  );
}

/** Each move with its value. One that stops the line has no name. */
function attacks(position: DraughtsPosition, quietMoves: number): [string | undefined, number][] {
  const { turn } = position;
  return legalMoves(position).map((move) => {
    if (!isCapture(move) && quietMoves === 0) return [undefined, worthOf(position, turn)];
    const next = play(position, move), replies = legalMoves(next);
    if (replies.every(isCapture)) {
      return [move.pdn, defend(next, replies, quietMoves - Number(!isCapture(move)))];
    }
    return isCapture(move) ? [move.pdn, worthOf(next, turn)] : [undefined, worthOf(position, turn)];
  });
}

export function referenceCombination(
  position: DraughtsPosition,
  quietMoves: number,
): { gain: number | string; keys: string[] } {
  const values = attacks(position, quietMoves),
    best = Math.max(-WIN, ...values.map(([, value]) => value));
  const gain = best - worthOf(position, position.turn);
  return {
    gain: best === WIN ? "win" : best === -WIN ? "loss" : gain,
    keys: values.flatMap(([name, value]) => gain > 0 && value === best ? name ?? [] : []),
  };
}
