import type { Family } from "../../base/family.ts";
import type { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { ChessReplay } from "../game/replay/chess_replay.ts";
import type { DraughtsReplay } from "../game/replay/draughts_replay.ts";
import type { Replay } from "../game/replay/replay.ts";
import type { FieldName } from "../game/scan/field_name.ts";
import type { GameText } from "../game/scan/game_text.ts";
import type { Fields, FieldValue } from "./fields.ts";

export type AnyReplay = Replay<ChessState> | Replay<DraughtsState>;

/**
 * Everything that came together in the input: a diagram, a line, a row or a game. Each part is
 * worked out only when it is asked for, so a job skips a record, or the rest of one, by not asking.
 * A reader lends the same object for every record.
 */
export class InputRecord {
  /** Its number, from 1, and the line where it starts. */
  index = 0;
  line = 0;
  /** How many errors and warnings its input has had so far. */
  diagnostics = 0;
  readonly format: string;
  readonly family: Family;
  readonly replay: AnyReplay;
  /** The row or EPD operations that it came with. */
  fields: Fields | undefined = undefined;
  /** The lines that head a table's rows. */
  header: Uint8Array | undefined = undefined;
  /** Gives its bytes as they came. */
  source: () => Uint8Array = () => new Uint8Array(0);

  constructor(format: string, family: Family, replay: AnyReplay) {
    this.format = format;
    this.family = family;
    this.replay = replay;
  }

  /** These three are for a record that is known to be a game, or to need only what `Replay` has. */
  get gameReplay(): ChessReplay | DraughtsReplay {
    return this.replay as ChessReplay | DraughtsReplay;
  }

  get chess(): ChessReplay {
    return this.replay as ChessReplay;
  }

  get draughts(): DraughtsReplay {
    return this.replay as DraughtsReplay;
  }

  /** Its tags, moves and notes, if it is a game. */
  get game(): GameText | undefined {
    return this.replay.game;
  }

  /** A column, key or operation, or else a tag. Chess.com's `white` object does not hide the White tag. */
  field(name: FieldName): FieldValue | undefined {
    const value = this.fields?.value(name);
    if (value !== undefined && typeof value !== "object") return value;
    return this.game?.tagValue(name) ?? value;
  }
}
