// Names that judge a move by the scores and variations that its game has.
import { BLACK } from "../../base/color.ts";
import { negated, type Score } from "../../base/score.ts";
import { ENDGAME, OPENING, phaseOf, PHASES } from "../../chess/phase.ts";
import { accuracyOf, acplOf, centipawnLoss } from "../../formats/game/tree/accuracy.ts";
import {
  chancesOf,
  CHESS_SCALE,
  DRAUGHTS_SCALE,
  type Grade,
  GRADES,
  lossOf,
} from "../../formats/game/tree/chances.ts";
import { Review } from "../../formats/game/tree/review.ts";
import { numberedLine } from "../../formats/game/write/write_movetext.ts";
import { bestEndgameMove } from "../../solve/endgame.ts";
import { ofGame, ofPosition, type Term } from "../term.ts";
import type { AnyView, ChessView } from "../view.ts";
import { threwAway } from "./endgame_names.ts";
import { asReading, type Call, expecting, inBoth, inChess, type Name, ofMove } from "./name.ts";

const reviewsByView = /* @__PURE__ */ new WeakMap<AnyView, () => Review>();

/** All of a view's names share one reading of the game. It has the record's own colours. */
function reviewIn(view: AnyView): Review {
  let review = reviewsByView.get(view);
  if (review === undefined) {
    review = view.shared(() => new Review(view.context.record.gameReplay));
    reviewsByView.set(view, review);
  }
  return review();
}

/** The score of a ply's position, for White as the view has it. */
function scoreAt(view: AnyView, ply: number): Score | undefined {
  const score = reviewIn(view).scores[ply];
  return score && view.isSwapped ? negated(score) : score;
}

function ofScore(
  usage: string,
  help: string,
  read: (view: AnyView, ply: number) => number | boolean | undefined,
  measure: typeof ofMove = ofPosition,
  type: "number" | "boolean" = "number",
): Name {
  return inBoth(usage, help, (view, call) => {
    call.needs("notes");
    const term = measure(type, (ply) => read(view, ply));
    const reading = asReading(expecting("an eval", term, view, (ply) => scoreAt(view, ply)));
    // A score that is no mate has been measured too.
    const hasScore = (ply: number): boolean => scoreAt(view, ply) !== undefined;
    return usage === "mate_score" ? { ...reading, isMeasured: hasScore } : reading;
  });
}

function chancesAt(view: AnyView, ply: number): number | undefined {
  const score = scoreAt(view, ply);
  // No move follows a win, so elsewhere no score means no chances, and the game need not be played.
  return score === undefined && ply < view.plies ? undefined : chancesOf(view.at(ply), score);
}

function lossAt(view: AnyView, ply: number): number | undefined {
  const before = ply > 0 ? chancesAt(view, ply - 1) : undefined;
  if (before === undefined) return undefined;
  const after = chancesAt(view, ply);
  return after === undefined ? undefined : lossOf(view.at(ply).turn ^ 1, before, after);
}

function centipawnLossAt(view: AnyView, ply: number): number | undefined {
  const { [ply - 1]: before, [ply]: after } = reviewIn(view).countedScores();
  return before && after && centipawnLoss(view.moverTo(ply), before, after);
}

function advantageAt(view: AnyView, ply: number): number | undefined {
  const score = reviewIn(view).scores[ply];
  return (score && view.context.side === BLACK ? negated(score) : score)?.pawns;
}

function gradeName({ name }: Grade): Name {
  const least = CHESS_SCALE.leastLoss[name];
  const inDraughts = DRAUGHTS_SCALE.leastLoss[name];
  const help = `a loss from ${least}${inDraughts === least ? "" : ` (draughts: ${inDraughts})`}${
    name === "blunder" ? ", or a forced win lost or allowed" : ", and no worse"
  }`;
  const hasGrade = (view: AnyView, ply: number): boolean | undefined => {
    const grade = reviewIn(view).gradeAt(ply);
    return grade === undefined ? undefined : grade?.name === name;
  };
  return ofScore(name, help, hasGrade, ofMove, "boolean");
}

function better(view: AnyView, call: Call): Term {
  call.needs("notes");
  return ofMove("text", (ply) => {
    const { record, onSearch } = view.context;
    const names = view.family === "draughts" && threwAway(view, ply)
      ? [bestEndgameMove(record.draughts.at(ply - 1), onSearch)]
      : reviewIn(view).betterLine(ply);
    return names.length === 0 ? undefined : numberedLine(names, record.replay.at(ply - 1));
  });
}

/** A figure of the player's moves in the whole game. */
function ofSide(usage: string, help: string, figureOf: typeof acplOf): Name {
  const name = inBoth(usage, help, (view, call) => {
    call.needs("notes");
    const figure = view.remembered(() => {
      const scores = reviewIn(view).countedScores();
      return scores.length > 0 ? figureOf(scores, view.moverTo(1), view.context.side) : undefined;
    });
    const term = ofGame("number", figure);
    return asReading(expecting("an eval", term, view, (ply) => scoreAt(view, ply)));
  });
  return { ...name, requires: "player" };
}

function phase(view: ChessView): Term {
  const known = view.shared(() => ({
    next: 0,
    phase: OPENING,
    starts: [0, Infinity, Infinity],
  }));
  return ofPosition("text", (ply) => {
    const game = known();
    for (; game.next <= ply && game.phase !== ENDGAME; game.next++) {
      const phase = phaseOf(view.at(game.next), game.phase);
      if (phase !== game.phase) game.starts[phase] = game.next;
      game.phase = phase;
    }
    let phase = ENDGAME;
    while (game.starts[phase] > ply) phase--;
    return PHASES[phase];
  });
}

export const evalNames = (): Name[] => [
  ofScore(
    "eval",
    "the position's score, in pawns or men for White; missing for a forced win",
    (view, ply) => scoreAt(view, ply)?.pawns,
  ),
  { ...ofScore("advantage", "the same for --player's side", advantageAt), requires: "player" },
  ofScore(
    "mate_score",
    "its moves to mate or win, negative for Black",
    (view, ply) => scoreAt(view, ply)?.mate,
  ),
  ofScore("chances", "White's, from 0 to 100", chancesAt),
  ofScore("loss", "how far the move lowered the mover's chances", lossAt, ofMove),
  ofScore("centipawn_loss", "how far it lowered the mover's score", centipawnLossAt, ofMove),
  ...GRADES.toReversed().map(gradeName),
  inBoth(
    "better",
    "the first variation in its place that is not marked as bad, or the best move after threw_away",
    better,
  ),
  ofSide("acpl", "the average centipawn loss of --player's side in the game", acplOf),
  {
    ...ofSide("accuracy", "that side's accuracy in the game, from 0 to 100", accuracyOf),
    // Lidraughts has no such figure, and Lichess's is fitted to chess.
    draughts: undefined,
  },
  { ...inChess("phase", "the position's", phase), values: PHASES, isOrdered: true },
];
