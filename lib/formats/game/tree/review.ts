// What a game's own scores, marks and variations say of its moves.
import { WHITE } from "../../../base/color.ts";
import { RuleError } from "../../../base/errors.ts";
import { negated, type Score } from "../../../base/score.ts";
import { ChessState } from "../../../chess/state.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import { setChessStart } from "../../notation/chess_fen.ts";
import { setDraughtsStart } from "../../notation/draughts_fen.ts";
import type { GameReplay } from "../replay/game_replay.ts";
import { type Grade, gradeOf, GRADES, isDrawn, isLost } from "./chances.ts";
import { commentAt, nagsAt, notesText } from "./notes.ts";
import { alternativesAt } from "./read_tree.ts";
import { scoreReader, scoresOf } from "./scores.ts";
import type { Notes, Variation } from "./tree.ts";

type State = ChessState | DraughtsState;

/** `?`, `??`, `?!`, "worst move", and ChessBase's "worse is". */
const BAD_NAGS = [2, 4, 6, 9, 143];

/** What Lichess and lidraughts take the opening position to be worth to the side that starts. */
const START_SCORE: Score = { pawns: 0.15 };
/** The marks of `annotate`, and the words of Lichess's analysis. */
const JUDGED = /\[%kibitz\s|\.\s\S+\swas\sbest\./;
const GRADE_MARK = /\[%kibitz\s+\$(\d)\]/;

let chessStart: ChessState | undefined;

function isUsualStart(state: State): boolean {
  if (state instanceof ChessState) {
    if (chessStart === undefined) {
      chessStart = new ChessState();
      setChessStart(chessStart, false);
    }
    return state.turn === WHITE && state.hasSamePieces(chessStart);
  }
  if (state.variant.rules.start === null) return false;
  const start = state.clone();
  setDraughtsStart(start, state.variant, 0);
  return state.turn === start.turn && state.hasSamePieces(start);
}

function startScore(state: State): Score | undefined {
  if (!isUsualStart(state)) return undefined;
  return state.turn === WHITE ? START_SCORE : negated(START_SCORE);
}

function hasBadNag({ nags = [] }: Notes): boolean {
  return nags.some((nag) => BAD_NAGS.includes(nag));
}

/** Reads the line that a replay has at hand, whose game must have kept its notes. */
export class Review {
  readonly #replay: GameReplay<State>;
  #scores: (Score | undefined)[] | undefined;
  #counted: (Score | undefined)[] | undefined;
  #isJudged: boolean | undefined;
  #readScore: ReturnType<typeof scoreReader> | undefined;

  constructor(replay: GameReplay<State>) {
    this.#replay = replay;
  }

  /** The scores that the game gives, for White and by ply. */
  get scores(): readonly (Score | undefined)[] {
    const { game } = this.#replay;
    this.#scores ??= game && game.notes.count > 0 ? scoresOf(game, this.#replay.at(0).turn) : [];
    return this.#scores;
  }

  /** The score that the move from a ply is held against. */
  #scoreBefore(ply: number): Score | undefined {
    const { scores } = this;
    if (ply > 0 || scores.length === 0) return scores[ply];
    return scores[0] ?? startScore(this.#replay.at(0));
  }

  /** The scores that count for a whole game's figures: none for a won game, and 0 for a stalemate. */
  countedScores(): readonly (Score | undefined)[] {
    this.#counted ??= this.#count();
    return this.#counted;
  }

  #count(): (Score | undefined)[] {
    if (this.scores.length === 0) return [];
    const plies = this.#replay.countPlies();
    const counted = this.scores.slice(0, plies + 1);
    counted[0] = this.#scoreBefore(0);
    const last = this.#replay.at(plies);
    if (isLost(last)) counted[plies] = undefined;
    if (isDrawn(last)) counted[plies] = { pawns: 0 };
    return counted;
  }

  /**
   * The judgement of the move that leads to a ply. Where an engine has judged the game, its marks
   * count, since scores alone would also blame the engine's own choice.
   */
  gradeAt(ply: number): Grade | null | undefined {
    const { game, variation } = this.#replay;
    if (game === undefined || this.scores.length === 0) return undefined;
    this.#isJudged ??= variation === 0 && JUDGED.test(notesText(game));
    const grade = this.#gradeByScores(ply);
    if (!this.#isJudged) return grade;
    const markedNag = Number(GRADE_MARK.exec(commentAt(game, ply) ?? "")?.[1]);
    const marked = GRADES.find(({ nag }) => nag === markedNag);
    if (marked) return marked;
    // A NAG alone may be a person's, so it counts only where the scores fall too.
    if (!grade) return grade;
    const nags = nagsAt(game, ply);
    if (nags.includes(grade.nag)) return grade;
    return GRADES.find(({ nag }) => nags.includes(nag)) ?? null;
  }

  #gradeByScores(ply: number): Grade | null | undefined {
    const score = this.#scoreBefore(ply - 1);
    if (score === undefined) return undefined;
    const before = { state: this.#replay.at(ply - 1).clone(), score };
    return gradeOf(before, { state: this.#replay.at(ply), score: this.scores[ply] });
  }

  /** Whether a mark or the scores speak against the move that leads to a ply. */
  isBad(ply: number): boolean {
    const { game } = this.#replay;
    if (game === undefined) return false;
    return hasBadNag({ nags: nagsAt(game, ply) }) || Boolean(this.gradeAt(ply));
  }

  /** The names of the first sound line that stands in place of the move to a ply, or none. */
  betterLine(ply: number): string[] {
    const { game } = this.#replay;
    for (const line of game ? alternativesAt(game, ply) : []) {
      const names = this.#soundPart(line, ply - 1);
      if (names.length > 0 && names[0] !== this.#replay.moveName(ply)) return names;
    }
    return [];
  }

  #scoreIn({ comments }: Notes, mover: number): Score | undefined {
    const { game, plies } = this.#replay;
    if (comments === undefined || game === undefined) return undefined;
    this.#readScore ??= scoreReader(
      Array.from({ length: plies + 1 }, (_, ply) => commentAt(game, ply) ?? ""),
      this.#replay.at(0).turn,
    );
    return this.#readScore(comments.join(" "), mover);
  }

  /** A variation from a ply, as far as it is legal and the side that starts it makes no bad move. */
  #soundPart(line: Variation, ply: number): string[] {
    const names: string[] = [];
    if (line.fen !== undefined || hasBadNag(line)) return names;
    let before = { score: this.#scoreBefore(ply), state: this.#replay.at(ply).clone() };
    try {
      for (const [at, node] of line.moves.entries()) {
        const state = before.state.clone();
        const name = this.#replay.playText(state, node.move);
        const after = { state, score: this.#scoreIn(node, before.state.turn) };
        if (at % 2 === 0 && (hasBadNag(node) || gradeOf(before, after))) {
          return names.slice(0, -1);
        }
        names.push(name);
        before = after;
      }
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
    }
    return names;
  }
}
