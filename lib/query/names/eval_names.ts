// Names that judge a move by the scores and variations that its game has.
import { RuleError } from "../../base/errors.ts";
import {
  type GameText,
  SET_UP,
  VARIATION_END,
  VARIATION_START,
  WORD,
} from "../../game/scan/game_text.ts";
import { kindOfNoteWord } from "../../game/scan/words.ts";
import {
  chancesOf,
  CHESS_SCALE,
  type Fault,
  faultOf,
  FAULTS,
  lossOf,
} from "../../game/tree/chances.ts";
import { splitSuffixes } from "../../game/tree/notes.ts";
import { negated, type Score, scoresOf } from "../../game/tree/scores.ts";
import { numberedLine } from "../../game/write/write_movetext.ts";
import { ofPosition, type Term } from "../term.ts";
import type { AnyView, ChessView } from "../view.ts";
import { asReading, type Call, expecting, inBoth, inChess, type Name, ofMove } from "./name.ts";

const scoresByView = /* @__PURE__ */ new WeakMap<ChessView, () => (Score | undefined)[]>();

/** The score of a ply's position, for White as the view has it. All of a view's names share one reading of the game. */
function scoreAt(view: ChessView, ply: number): Score | undefined {
  let scores = scoresByView.get(view);
  if (scores === undefined) {
    scores = view.remembered(() => {
      const { game } = view.context.record;
      return game && game.notes.count > 0 ? scoresOf(game, view.moverTo(1)) : [];
    });
    scoresByView.set(view, scores);
  }
  const score = scores()[ply];
  return score && view.isSwapped ? negated(score) : score;
}

function ofScore(
  usage: string,
  help: string,
  read: (view: ChessView, ply: number) => number | boolean | undefined,
  measure: typeof ofMove = ofPosition,
  type: "number" | "boolean" = "number",
): Name {
  return inChess(usage, help, (view, call) => {
    call.needs("notes");
    const term = measure(type, (ply) => read(view, ply));
    const reading = asReading(expecting("an eval", term, view, (ply) => scoreAt(view, ply)));
    // A score that is no mate has been measured too.
    const hasScore = (ply: number): boolean => scoreAt(view, ply) !== undefined;
    return usage === "mate_score" ? { ...reading, isMeasured: hasScore } : reading;
  });
}

function chancesAt(view: ChessView, ply: number): number | undefined {
  const score = scoreAt(view, ply);
  // No move follows a mate, so elsewhere no score means no chances, and the game need not be played.
  return score === undefined && ply < view.plies ? undefined : chancesOf(view.at(ply), score);
}

function lossAt(view: ChessView, ply: number): number | undefined {
  const before = ply > 0 ? chancesAt(view, ply - 1) : undefined;
  if (before === undefined) return undefined;
  const after = chancesAt(view, ply);
  return after === undefined ? undefined : lossOf(view.at(ply).turn ^ 1, before, after);
}

function faultName({ name }: Fault): Name {
  const least = CHESS_SCALE.leastLoss[name];
  const help = `by Lichess's rules: a loss from ${least}${
    name === "blunder" ? ", or a mate lost or allowed" : ", and no worse fault"
  }`;
  const isFault = (view: ChessView, ply: number): boolean | undefined => {
    const score = scoreAt(view, ply - 1);
    if (score === undefined) return undefined;
    const before = { state: view.at(ply - 1).clone(), score };
    const fault = faultOf(before, { state: view.at(ply), score: scoreAt(view, ply) });
    return fault === undefined ? undefined : fault?.name === name;
  };
  return ofScore(name, help, isFault, ofMove, "boolean");
}

/** The moves of the first variation that stands in place of a ply's move, as they are written. */
function firstVariation(game: GameText, ply: number): string[] {
  const { notes } = game;
  const end = game.notesTo(ply);
  const moves: string[] = [];
  let depth = 0;
  const first = notes.firstFrom(game.moves.end(ply - 1));
  for (let note = first; note < notes.count && notes.start(note) < end; note++) {
    const kind = notes.kind(note);
    const text = kind === WORD && depth === 1 ? game.noteText(note) : "";
    if (kind === SET_UP) break;
    if (kind === VARIATION_START) depth++;
    else if (kind === VARIATION_END && --depth === 0 && moves.length > 0) break;
    else if (text && kindOfNoteWord(text) === "move") moves.push(splitSuffixes(text)[0]);
  }
  return moves;
}

function better({ context }: AnyView, call: Call): Term {
  call.needs("notes");
  return ofMove("text", (ply) => {
    const replay = context.record.chess;
    const texts = replay.game ? firstVariation(replay.game, ply) : [];
    const names: string[] = [];
    if (texts.length === 0) return undefined;
    const before = replay.at(ply - 1);
    const state = before.clone();
    try {
      for (const text of texts) names.push(replay.playText(state, text));
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
    }
    return numberedLine(names, before, ply - 1) || undefined;
  });
}

export const evalNames = (): Name[] => [
  ofScore(
    "eval",
    "the position's score, in pawns for White; missing for a mate",
    (view, ply) => scoreAt(view, ply)?.pawns,
  ),
  ofScore(
    "mate_score",
    "its moves to mate, negative for Black",
    (view, ply) => scoreAt(view, ply)?.mate,
  ),
  ofScore("chances", "White's, from 0 to 100", chancesAt),
  ofScore("loss", "how far the move lowered the mover's chances", lossAt, ofMove),
  ...FAULTS.toReversed().map(faultName),
  inBoth("better", "the first variation in place of the move, with move numbers", better),
];
