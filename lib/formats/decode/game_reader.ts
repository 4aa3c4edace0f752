// Files of games. PGN and PDN share everything but their moves.
import { byteSet } from "../../base/bits.ts";
import type { ChessReplay } from "../game/replay/chess_replay.ts";
import type { DraughtsReplay } from "../game/replay/draughts_replay.ts";
import { GameText } from "../game/scan/game_text.ts";
import { GameScanner, type ScanListener } from "../game/scan/scanner.ts";
import { isDiagramRow } from "../notation/diagram_line.ts";
import { fenFamily, isComment, mayBeMovetext } from "../line_kinds.ts";
import type { FormatReader, ReaderContext } from "../record/format.ts";
import type { Outbox } from "../record/outbox.ts";
import { CR, LF, SPACE, STAR } from "../../base/text/ascii.ts";
import type { Input } from "../../base/text/input.ts";

/** How a line ends when a game does: "1-0", "1/2-1/2", "*" and the like. */
const ENDS_RESULT = /* @__PURE__ */ byteSet("012*");
const WITHIN_RESULT = /* @__PURE__ */ byteSet("-/: \n");

export class GameReader implements FormatReader, ScanListener {
  readonly #input: Input;
  readonly #outbox: Outbox;
  readonly #replay: ChessReplay | DraughtsReplay;
  readonly #scanner: GameScanner;
  readonly rulesOut: ScanListener["rulesOut"];

  constructor({ input, kit, outbox }: ReaderContext) {
    this.#input = input;
    this.#outbox = outbox;
    this.#replay = kit.replay;
    const { rulesOut } = outbox;
    this.rulesOut = rulesOut && ((game) => {
      kit.replay.load(game);
      return rulesOut(outbox.record);
    });
    const game = new GameText(input, outbox.keepsNotes);
    this.#scanner = new GameScanner(game, outbox.record.family, this);
  }

  drain(): void {
    const { game } = this.#scanner;
    while (this.#scanner.scan()) {
      if (game.isEmpty || (game.isBare && this.#splits(game)) || !this.#scanner.hasEnded) continue;
      const end = this.#input.mark + game.length;
      this.#input.requireShortRecord(end);
      this.#replay.load(game);
      this.#outbox.begin(game.line);
      this.#outbox.deliver(end);
    }
  }

  /** Where bare moves cannot be one game, goes back to read each paragraph or line as a game. */
  #splits(game: GameText): boolean {
    const { moves } = game;
    const scanner = this.#scanner;
    if (scanner.bareGameGap === 1 || moves.line(0) === moves.line(moves.count - 1)) return false;
    this.#replay.load(game);
    if (game.fault || this.#replay.canPlayAlone(0, moves.count)) return false;
    for (const gap of scanner.bareGameGap === 2 ? [1] : [2, 1]) {
      const starts = [0];
      for (let move = 1; move < moves.count; move++) {
        if (moves.line(move) - moves.line(move - 1) >= gap) starts.push(move);
      }
      const games = starts.filter((from, at) =>
        this.#replay.canPlayAlone(from, starts[at + 1] ?? moves.count)
      );
      // One game with a slip in it is not to be taken for several.
      if (2 * games.length <= starts.length) continue;
      scanner.bareGameGap = gap;
      this.#input.moveTo(this.#input.mark, game.line);
      scanner.startOver();
      return true;
    }
    return false;
  }

  warnOnce(reason: string, line: number): void {
    this.#outbox.warnOnce(reason, line);
  }

  skipsTitle(text: string): boolean {
    const isTitle = isComment(text) ||
      (!mayBeMovetext(text.trim()) && !text.includes("\0") && !fenFamily(text) &&
        !isDiagramRow(text));
    if (isTitle) this.#outbox.skipTitle(text, this.#input.line);
    return isTitle;
  }

  memory(): string | undefined {
    return this.#scanner.isBetweenGames ? String(this.#scanner.bareGameGap) : undefined;
  }

  resume(memory: string): void {
    this.#scanner.bareGameGap = Number(memory);
  }

  lastBoundary(bytes: Uint8Array): number {
    for (let end = bytes.lastIndexOf(LF); end > 2; end = bytes.lastIndexOf(LF, end - 1)) {
      let last = end - 1;
      while (bytes[last] === CR || bytes[last] === SPACE) last--;
      if (bytes[last] === STAR) return end + 1;
      const isScore = ENDS_RESULT[bytes[last]] === 1 && WITHIN_RESULT[bytes[last - 1]] === 1 &&
        ENDS_RESULT[bytes[last - 2]] === 1 && WITHIN_RESULT[bytes[last - 3]] === 1;
      if (isScore) return end + 1;
    }
    return 0;
  }
}
