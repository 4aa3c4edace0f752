// The tree that `merge` builds: a trie of moves in one typed array, with a root for each start.
import { playerName, WHITE } from "../../base/color.ts";
import { Overflow } from "../../base/errors.ts";
import {
  grouped,
  MAX_HELD_CHARACTERS,
  MAX_MERGED_MOVES,
  MAX_MERGED_STARTS,
  MAX_RECORD_BYTES,
  MAX_VARIATION_DEPTH,
  MIB,
} from "../../base/limits.ts";
import { counted } from "../../base/printable.ts";
import { bytesOf } from "../../base/text/bytes.ts";
import type { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { positionsAlong } from "../../engines/engine.ts";
import { resultByRules } from "../../formats/game/replay/rules_result.ts";
import { halfPointsOf } from "../../formats/game/scan/game_end.ts";
import {
  appended,
  type Notes,
  type TreeMove,
  type Variation,
} from "../../formats/game/tree/tree.ts";
import { inFormOf } from "../../formats/game/write/pdn_result.ts";
import type { WholeGame } from "../../formats/game/write/write_game.ts";
import {
  type AnyState,
  movesNamed,
  nameOfMove,
  type PackedState,
  playMove,
  unpackState,
} from "../../formats/notation/packed_state.ts";
import { Holdings } from "./holdings.ts";

/** Lines of games, as plain data. */
export interface Lines {
  readonly starts: (PackedState & { readonly key: string })[];
  /**
   * For each line: its start's place or `SAME_GAME`, its packed points, the plies that
   * it shares with the line before, how many more it has, and those moves.
   */
  readonly numbers: number[];
  /** Ordered by place. */
  readonly notes: ListedNote[];
}

/** A comment or NAG. */
export interface ListedNote {
  /** How many numbers had been listed once its move was. */
  readonly place: number;
  /** How many of the move's variations stand before it, or `BEFORE_MOVE`. */
  readonly slot: number;
  readonly note: string | number;
}

export const BEFORE_MOVE = -1;
export const SAME_GAME = -1;
const UNDECIDED = -1;

/** Each side's half points in two bits. After a forfeit, one side's do not tell the other's. */
export function packPoints(whites: number | undefined, blacks: number | undefined): number {
  if (whites === undefined || blacks === undefined) return UNDECIDED;
  return halfPointsOf(whites) + 4 * halfPointsOf(blacks);
}

/** A comment without the figures that an earlier merge gave it. */
export function withoutStats(comment: string): string {
  return comment.replace(/^\d[\d,]* games?(?:$|, \d+% for (?:White|Black)(?: |$))/, "");
}

export interface MergedGame extends Omit<WholeGame<AnyState>, "warn"> {
  /** Whether it goes on with a tree that was too large for one game. */
  readonly isSequel: boolean;
}

export interface Pruning {
  readonly minGames: number;
  /** Whether each move gets a comment with its games and score. */
  readonly hasStats: boolean;
}

// The fields of a node, which is known by its offset. Offset 0 holds a root, so as a link it means none.
const MOVE = 0;
const FIRST_CHILD = 1;
const NEXT_SIBLING = 2;
const GAMES = 3;
const LAST_GAME = 4;
const DECIDED = 5;
/** The half points of the side that made the move. */
const POINTS = 6;
const NODE = 7;
/** What `LAST_GAME` becomes while the tree is written. */
const BEGUN = -1;
const WRITTEN = -2;
/** What a move or note takes besides its text: a number, spaces and brackets. */
const BYTES_A_MOVE = 10;
/** No more variations are opened past this, which leaves room to finish those that are open. */
const GAME_BYTES = MAX_RECORD_BYTES * 3 / 4;

export class MoveTree {
  readonly #pruning: Pruning;
  readonly #roots = new Holdings<{ start: PackedState; node: number; turn: number }>(
    MAX_MERGED_STARTS,
    "starting positions",
  );
  /** For each node, its notes with their slots. */
  readonly #notes = new Map<number, Map<string | number, number>>();
  #nodes = new Int32Array(NODE << 10);
  #end = 0;
  #games = 0;
  #characters = 0;
  /** The bytes that the game being written may still take. */
  #room = 0;

  constructor(pruning: Pruning) {
    this.#pruning = pruning;
  }

  add({ starts, numbers, notes }: Lines): void {
    const roots = starts.map(({ key, ...start }) => {
      const known = this.#roots.get(key);
      if (known) return known;
      const root = { start, node: this.#newNode(0), turn: unpackState(start).turn };
      this.#roots.add(key, root);
      return root;
    });
    let turn: number = WHITE;
    const path: number[] = [];
    for (let at = 0, note = 0; at < numbers.length;) {
      const start = numbers[at++];
      const points = numbers[at++];
      const shared = numbers[at++];
      const last = shared + numbers[at++];
      if (start !== SAME_GAME) {
        this.#games++;
        path[0] = roots[start].node;
        turn = roots[start].turn;
      }
      for (let ply = shared;; ply++) {
        this.#count(path[ply], points, turn ^ (~ply & 1));
        for (; note < notes.length && notes[note].place === at; note++) {
          this.#addNote(path[ply], notes[note]);
        }
        if (ply === last) break;
        path[ply + 1] = this.#child(path[ply], numbers[at++]);
      }
    }
  }

  /** A game counts once for a move, however many of its lines have it. */
  #count(node: number, points: number, mover: number): void {
    const nodes = this.#nodes;
    if (nodes[node + LAST_GAME] === this.#games) return;
    nodes[node + LAST_GAME] = this.#games;
    nodes[node + GAMES]++;
    if (points === UNDECIDED) return;
    nodes[node + DECIDED]++;
    nodes[node + POINTS] += (points >> (2 * mover)) & 3;
  }

  #child(parent: number, move: number): number {
    const nodes = this.#nodes;
    let link = parent + FIRST_CHILD;
    for (; nodes[link] !== 0; link = nodes[link] + NEXT_SIBLING) {
      if (nodes[nodes[link] + MOVE] === move) return nodes[link];
    }
    const child = this.#newNode(move);
    this.#nodes[link] = child;
    return child;
  }

  #newNode(move: number): number {
    if (this.#end === this.#nodes.length) {
      if (this.#end >= NODE * MAX_MERGED_MOVES) {
        throw tooLarge(`${grouped(MAX_MERGED_MOVES)} moves`);
      }
      const larger = new Int32Array(Math.min(2 * this.#end, NODE * MAX_MERGED_MOVES));
      larger.set(this.#nodes);
      this.#nodes = larger;
    }
    const node = this.#end;
    this.#nodes[node + MOVE] = move;
    this.#end += NODE;
    return node;
  }

  #addNote(node: number, { note, slot }: ListedNote): void {
    const notes = this.#notes.get(node) ?? new Map();
    if (notes.has(note)) return;
    this.#notes.set(node, notes.set(note, slot));
    this.#characters += String(note).length + 100;
    if (this.#characters > MAX_HELD_CHARACTERS) {
      throw tooLarge(`${MAX_HELD_CHARACTERS / MIB} MiB of comments`);
    }
  }

  /** A game for each start. A tree that is too large for a reader goes on in further games. */
  *games(): Generator<MergedGame> {
    for (const { start: packed, node } of this.#roots.values()) {
      const start = unpackState(packed);
      const games = this.#nodes[node + GAMES];
      if (games < this.#pruning.minGames) continue;
      let part = 0;
      do {
        this.#room = GAME_BYTES;
        const notes = this.#takeNotes(node);
        const line = this.#lineFrom(this.#unwritten(node), start.clone(), 0);
        line.comments = [...notes.map(([note]) => note), ...line.comments ?? []]
          .filter((note) => typeof note === "string");
        const event = `${counted(games, "game")} merged${part++ > 0 ? `, part ${part}` : ""}`;
        const moves = movesNamed(start, line.moves.map(({ move }) => move));
        const states = positionsAlong(start, moves).map(({ state }) => state);
        const ruled = resultByRules(states, "");
        const result = ruled ? inFormOf(start, ruled) : null;
        yield { start, line, tags: [["Event", event]], result, isSequel: part > 1 };
      } while (this.#unwritten(node).length > 0);
    }
  }

  /** The moves from a node that are still to be written, the most played first. */
  #unwritten(node: number): number[] {
    const nodes = this.#nodes;
    const children: number[] = [];
    for (let child = nodes[node + FIRST_CHILD]; child !== 0; child = nodes[child + NEXT_SIBLING]) {
      if (nodes[child + GAMES] >= this.#pruning.minGames && nodes[child + LAST_GAME] !== WRITTEN) {
        children.push(child);
      }
    }
    return children.sort((one, other) => nodes[other + GAMES] - nodes[one + GAMES]);
  }

  /** The line that follows the first of some choices, with the others as its variations. */
  #lineFrom(choices: number[], state: ChessState | DraughtsState, depth: number): Variation {
    const nodes = this.#nodes;
    const line: Variation = { moves: [] };
    const chain: number[] = [];
    for (; choices.length > 0; choices = this.#unwritten(choices[0])) {
      const [node, ...rivals] = choices;
      const move = nodes[node + MOVE];
      const entry: TreeMove = { move: nameOfMove(state, move) };
      const notes = this.#takeNotes(node, state.turn);
      this.#room -= BYTES_A_MOVE + entry.move.length;
      for (const rival of rivals) {
        if (this.#room <= 0 || depth >= MAX_VARIATION_DEPTH) break;
        entry.variations ??= [];
        entry.variations.push(this.#lineFrom([rival], state.clone(), depth + 1));
      }
      for (const [note, slot] of notes) {
        if (typeof note === "number") entry.nags = appended(entry.nags, note);
        else if (slot === BEFORE_MOVE) addComment(line.moves.at(-1) ?? line, note, Infinity);
        else addComment(entry, note, slot);
      }
      line.moves.push(entry);
      chain.push(node);
      playMove(state, move);
    }
    for (const node of chain.reverse()) {
      if (this.#unwritten(node).length === 0) nodes[node + LAST_GAME] = WRITTEN;
    }
    return line;
  }

  /** A node's notes with their slots, the first time that it is written. A root has no mover. */
  #takeNotes(node: number, mover?: number): [note: string | number, slot: number][] {
    const nodes = this.#nodes;
    if (nodes[node + LAST_GAME] === BEGUN) return [];
    nodes[node + LAST_GAME] = BEGUN;
    const notes = [...this.#notes.get(node) ?? []];
    if (this.#pruning.hasStats && mover !== undefined) notes.unshift([this.#stats(node, mover), 0]);
    for (const [note] of notes) this.#room -= BYTES_A_MOVE + bytesOf(String(note)).length;
    return notes;
  }

  #stats(node: number, mover: number): string {
    const nodes = this.#nodes;
    const games = counted(nodes[node + GAMES], "game");
    if (nodes[node + DECIDED] === 0) return games;
    const percent = Math.round(50 * nodes[node + POINTS] / nodes[node + DECIDED]);
    return `${games}, ${percent}% for ${playerName(mover)}`;
  }
}

/** Puts a comment behind so many of a move's variations, or behind all if it has fewer. */
function addComment(notes: Notes, comment: string, slot: number): void {
  const variation = notes.variations?.slice(0, slot).at(-1);
  if (variation) variation.commentsAfter = appended(variation.commentsAfter, comment);
  else notes.comments = appended(notes.comments, comment);
}

function tooLarge(limit: string): Overflow {
  return new Overflow(`the tree is too large; the limit is ${limit}, so take fewer plies or games`);
}
