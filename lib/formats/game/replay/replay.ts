import type { GameText } from "../scan/game_text.ts";

/** A position that can be copied: a `ChessState` or a `DraughtsState`. */
export interface Copyable<State> {
  turn: number;
  copyFrom(other: State): State;
  clone(): State;
}

/**
 * The positions of a record, by ply. This class has one position and no moves, as a diagram does,
 * so that reading diagrams loads no code for games. `GameReplay` adds the moves.
 */
export class Replay<State extends Copyable<State>> {
  /** Readers of single positions write straight into it. */
  readonly start: State;
  game: GameText | undefined = undefined;
  plies = 0;

  /** Which line of the game is at hand: 0 for the main line, and then counting up. */
  variation = 0;
  /** The first ply whose position no earlier line has had. */
  firstNewPly = 0;

  constructor(start: State) {
    this.start = start;
  }

  /** The position after so many plies. It is lent until another is asked for. */
  at(_ply: number): State {
    return this.start;
  }

  /** `plies`, once any word that may be no move, such as "resigns", has been tried. */
  countPlies(): number {
    return this.plies;
  }

  /** In a game, the line of the input to blame for something wrong with the position at hand. */
  get currentLine(): number | undefined {
    return undefined;
  }

  /** Calls `visit` with each line that the settings ask for at hand, until it says that it is done. */
  someLine(visit: () => boolean): boolean {
    return visit();
  }

  /** From here on, positions stay as they are until the next record. */
  keepHistory(): void {}

  /** The move that leads to a ply, as its engine has it. */
  moveTo(ply: number): number {
    throw new RangeError(`no move leads to ply ${ply}`);
  }

  /** The standard name of the move that leads to a ply. */
  moveName(ply: number): string {
    return String(this.moveTo(ply));
  }
}
