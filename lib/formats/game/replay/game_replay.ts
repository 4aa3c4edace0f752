import { LimitError, RuleError } from "../../../base/errors.ts";
import { grouped, MAX_GAME_PLIES } from "../../../base/limits.ts";
import { quoted } from "../../../base/printable.ts";
import { Fault, GameFault } from "../../../base/text/fault.ts";
import type { Settings } from "../../settings.ts";
import { FEN_TAG, type FieldName, SET_UP_TAG } from "../scan/field_name.ts";
import type { GameText } from "../scan/game_text.ts";
import { tagValueStart } from "../scan/tags.ts";
import { type GameLine, lengthOf, linesOfGame, putInPlace } from "./game_lines.ts";
import { type Copyable, Replay } from "./replay.ts";

/** What is known of a game from outside its own text. */
export interface Surroundings {
  /** Whether `start` has been set, for a game with no FEN tag to begin from. */
  readonly hasStart: boolean;
  /** Looks up a field of the row that holds the game. */
  field(name: FieldName): string | undefined;
}

/** A game that has been played before, so that its text need not be read. */
export interface PlayedGame<State> {
  start(): State;
  /** Its moves as the engine has them. */
  playedMoves(): Uint16Array;
}

const ON_ITS_OWN: Surroundings = { hasStart: false, field: () => undefined };

/**
 * The positions of a record: one alone, or a game's first and the one after each main-line move.
 * A move is read only when a position behind it is asked for, and a bad one is a `GameFault` then.
 */
export abstract class GameReplay<State extends Copyable<State>> extends Replay<State> {
  protected readonly settings: Settings;
  protected surroundings: Surroundings = ON_ITS_OWN;
  #isSetUp = true;
  /** The line of the tag that gave the first position: 0 until that is set up, and -1 with no text. */
  #startLine = 0;
  /** One state is played on in place, until someone looks back. From then on each ply has its own. */
  readonly #states: State[];
  #keepsHistory = false;
  #reached = 0;
  #moves = new Int32Array(256);
  #movesRead = 0;
  #isWalking = false;
  #played: PlayedGame<State> | undefined;
  #playedMoves: Uint16Array | undefined;
  /** How many plies the line at hand shares with the one that was visited before it. */
  sharedPlies = 0;
  /** How many variations have opened up to the line at hand, unplayable ones included. */
  variationsOpened = 0;

  constructor(start: State, settings: Settings) {
    super(start);
    this.settings = settings;
    this.#states = [start, start.clone()];
  }

  /** Sets `start` from the tags. `fenTag` is -1 where there is none. */
  protected abstract setUp(game: GameText, fenTag: number): void;
  /** Reads a main-line move, from 0, and plays it. A `RuleError` is worded to follow its text. */
  protected abstract readAndPlay(state: State, game: GameText, move: number): number;
  /** Plays a move that `readAndPlay` gave for this position before. */
  abstract playAgain(state: State, move: number): void;
  /** Whether a main-line word has the form of a move, legal or not. */
  protected abstract looksLikeMove(game: GameText, move: number): boolean;
  /** Plays a move that is given as text, and returns its standard name. */
  abstract playText(state: State, text: string): string;
  /** The position that a variation is set up from, and its standard FEN. */
  abstract readSetUp(fen: string): { state: State; fen: string };
  abstract override moveName(ply: number): string;

  /** Takes a game, or with none the position in `start`. */
  load(
    game: GameText | undefined,
    surroundings: Surroundings = ON_ITS_OWN,
    plies: number = game?.moves.count ?? 0,
  ): void {
    this.game = game;
    this.surroundings = surroundings;
    this.plies = plies;
    this.#played = undefined;
    this.#playedMoves = undefined;
    this.#isSetUp = game === undefined;
    this.#keepsHistory = false;
    this.#reached = 0;
    this.#movesRead = 0;
    this.#startLine = 0;
    if (this.plies >= this.#moves.length) this.#moves = new Int32Array(2 * this.plies);
  }

  /** Takes a game whose start and moves are known already. */
  loadPlayed(game: GameText, plies: number, played: PlayedGame<State>): void {
    this.load(game, ON_ITS_OWN, plies);
    this.#played = played;
  }

  /** The game, for code that only a record with moves can reach. */
  protected get loadedGame(): GameText {
    if (this.game === undefined) throw new RangeError("a position on its own has no moves");
    return this.game;
  }

  /** Whether the moves' texts can be looked at. */
  protected get hasText(): boolean {
    return this.#played === undefined;
  }

  /** Whether the first position came from outside the game's own text. */
  get hasOuterStart(): boolean {
    return this.surroundings.hasStart;
  }

  override at(ply: number): State {
    return this.game === undefined ? this.start : this.#seek(ply);
  }

  override countPlies(): number {
    if (this.#played) return this.plies;
    for (let move = this.#movesRead; move < this.plies; move++) {
      if (!this.looksLikeMove(this.loadedGame, move)) this.moveTo(move + 1);
    }
    return this.plies;
  }

  override moveTo(ply: number): number {
    if (ply > this.#movesRead) this.#seek(ply);
    return this.#moves[ply];
  }

  /** All of the line's moves, as the engine has them. They are lent. */
  allMoves(): Int32Array {
    this.moveTo(this.plies);
    return this.#moves.subarray(1, this.plies + 1);
  }

  override get currentLine(): number | undefined {
    if (this.#startLine === 0) return undefined;
    const game = this.loadedGame;
    if (this.#reached > 0) return game.moves.line(this.#reached - 1);
    return this.#played ? lineOfTag(game, findFenTag(game)) : this.#startLine;
  }

  override keepHistory(): void {
    if (this.#keepsHistory) return;
    this.#keepsHistory = true;
    this.#reached = 0;
  }

  /** Whether each line is taken on its own, so that it has no variations. */
  get takesLines(): boolean {
    return this.settings.variations === true;
  }

  /** With `takesAll`, variations are visited whatever the settings say. The main line is back afterwards. */
  override someLine(visit: () => boolean, takesAll: boolean = this.takesLines): boolean {
    const { game } = this;
    if (!takesAll || this.#isWalking || game?.hasVariations !== true) return visit();
    this.#isWalking = true;
    try {
      return visit() || this.#someVariation(game, visit);
    } finally {
      this.#isWalking = false;
      this.variation = 0;
      this.variationsOpened = 0;
      this.firstNewPly = 0;
      this.sharedPlies = 0;
      game.noteRanges = undefined;
    }
  }

  #someVariation(game: GameText, visit: () => boolean): boolean {
    const [main, ...variations] = linesOfGame(game);
    const { plies } = this;
    this.keepHistory();
    this.at(plies);
    main.played = [...this.allMoves()];
    this.sharedPlies = plies;
    putInPlace(game, main, 0, plies);
    const isDone = variations.some((gameLine) => {
      this.variationsOpened++;
      if (!this.#enter(game, gameLine)) return false;
      this.variation++;
      this.firstNewPly = gameLine.fork + 1;
      const isDone = visit();
      this.sharedPlies = this.plies;
      return isDone;
    });
    this.#follow(game, main, plies);
    return isDone;
  }

  /** Makes the line at hand that of a line which has been played, up to a ply. */
  #follow(game: GameText, gameLine: GameLine, to: number): void {
    const { played = [], fork } = gameLine;
    const from = Math.min(gameLine.inPlace, to);
    putInPlace(game, gameLine, from, to);
    for (let ply = from; ply < to; ply++) this.#moves[ply + 1] = played[ply - fork];
    this.#reached = Math.min(this.#reached, from);
    this.sharedPlies = Math.min(this.sharedPlies, from);
    this.plies = to;
    this.#movesRead = to;
  }

  /** Plays a variation as far as it is legal, and says whether it has a move. */
  #enter(game: GameText, gameLine: GameLine): boolean {
    const { fork, parent } = gameLine;
    const length = lengthOf(gameLine);
    if (parent?.played === undefined || fork > parent.fork + parent.played.length) return false;
    if (gameLine.hasSetUp) {
      game.doubt("a variation from a position of its own is left out", gameLine.line);
      return false;
    }
    if (length > MAX_GAME_PLIES) {
      throw new LimitError(`a line may have at most ${grouped(MAX_GAME_PLIES)} plies`);
    }
    this.#follow(game, parent, fork);
    if (length >= this.#moves.length) {
      const larger = new Int32Array(2 * length);
      larger.set(this.#moves);
      this.#moves = larger;
    }
    putInPlace(game, gameLine, fork, length);
    try {
      this.at(length);
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      game.doubt(`a variation ends early, since ${error.message}`, error.line);
    }
    this.plies = this.#movesRead;
    game.moves.count = this.plies;
    gameLine.inPlace = this.plies;
    gameLine.played = [...this.#moves.subarray(fork + 1, this.plies + 1)];
    return this.plies > fork;
  }

  #seek(ply: number): State {
    if (!this.#isSetUp) this.#setUp(this.loadedGame);
    if (ply === 0) return this.start;
    if (ply < this.#reached) this.keepHistory();
    const states = this.#states;
    if (!this.#keepsHistory) {
      if (this.#reached === 0) states[1].copyFrom(this.start);
      this.#advance(states[1], ply);
      return states[1];
    }
    while (this.#reached < ply) {
      const next = this.#reached + 1;
      states[next] ??= this.start.clone();
      this.#advance(states[next].copyFrom(states[next - 1]), next);
    }
    return states[ply];
  }

  /** Plays on to a ply. At most one move is one that was read before, since history grows a ply at a time. */
  #advance(state: State, ply: number): void {
    const game = this.loadedGame;
    const moves = this.#moves;
    let reached = this.#reached;
    try {
      if (reached < ply && reached < this.#movesRead) this.playAgain(state, moves[++reached]);
      if (this.#played !== undefined) {
        this.#playedMoves ??= this.#played.playedMoves();
        for (const known = this.#playedMoves; reached < ply; reached++) {
          moves[reached + 1] = known[reached];
          this.playAgain(state, known[reached]);
        }
      }
      for (; reached < ply; reached++) moves[reached + 1] = this.readAndPlay(state, game, reached);
    } catch (error) {
      throw error instanceof RuleError ? this.#moveFault(reached + 1, error) : error;
    } finally {
      this.#reached = reached;
      this.#movesRead = Math.max(this.#movesRead, reached);
    }
  }

  #moveFault(ply: number, { message }: RuleError): GameFault {
    const game = this.loadedGame;
    const move = ply - 1;
    const reason = `${quoted(game.moveText(move))} at ply ${ply} ${message}${this.adviceOn(game)}`;
    return game.faultAt(reason, game.moveStart(move), game.moves.line(move));
  }

  /** Words to add to the refusal of a move. */
  protected adviceOn(_game: GameText): string {
    return "";
  }

  #setUp(game: GameText): void {
    if (this.#played !== undefined) {
      this.start.copyFrom(this.#played.start());
      this.#isSetUp = true;
      this.#startLine = -1;
      return;
    }
    const tag = findFenTag(game);
    this.#startLine = lineOfTag(game, tag);
    try {
      this.setUp(game, tag);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      // The offset counts within the FEN.
      const { bytes, mark } = game.input;
      const at = tag < 0 ? mark : tagValueStart(bytes, game.tagStart(tag)) + error.offset;
      throw game.faultAt(error.message, at, this.#startLine);
    }
    this.#isSetUp = true;
  }

  /** Whether some of a bare game's moves can be played from the opening position. */
  canPlayAlone(from: number, to: number): boolean {
    try {
      const state = this.at(0).clone();
      for (let move = from; move < to; move++) this.playText(state, this.loadedGame.moveText(move));
      return true;
    } catch (error) {
      if (error instanceof RuleError || error instanceof GameFault) return false;
      throw error;
    }
  }
}

export function tagFault(reason: string, game: GameText, tag: number): GameFault {
  if (tag < 0) return game.faultAt(reason, game.input.mark, game.line);
  return game.faultAt(reason, game.tagStart(tag), game.tags.line(tag));
}

function lineOfTag(game: GameText, tag: number): number {
  return tag < 0 ? game.line : game.tags.line(tag);
}

/** The FEN tag, or -1 where the game has none with anything in it. */
function findFenTag(game: GameText): number {
  const tag = game.findTag(FEN_TAG);
  if (tag >= 0 && game.valueAt(tag) !== "") {
    if (game.isClosedTag(tag)) return tag;
    throw tagFault("the FEN tag is never closed", game, tag);
  }
  // With moves, a wrong start soon shows. Without, the opening position would be the answer.
  const setUp = game.moves.count === 0 ? game.findTag(SET_UP_TAG) : -1;
  if (setUp < 0 || /^0?$/.test(game.valueAt(setUp))) return -1;
  throw tagFault("there is a SetUp tag, but no FEN tag", game, setUp);
}
