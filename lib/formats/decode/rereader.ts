import type { Family } from "../../base/family.ts";
import { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { FieldName } from "../game/scan/field_name.ts";
import { LoneGameScanner } from "../game/scan/lone_game.ts";
import type { Tag } from "../game/write/tag_list.ts";
import { InputRecord } from "../record/record.ts";
import type { Settings } from "../settings.ts";
import { kitFor } from "./kit.ts";

/** Makes a record again from what was kept of one: its start, its game's text and its fields. */
export class Rereader {
  readonly #settings: Settings;
  readonly #parts: Partial<Record<Family, { record: InputRecord; games: LoneGameScanner }>> = {};

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** `hasStart` says that the text does not tell where the game starts. The record is lent. */
  read(
    start: ChessState | DraughtsState,
    text: Uint8Array | undefined,
    hasStart: boolean,
    tags: readonly Tag[],
  ): InputRecord {
    const family = start instanceof ChessState ? "chess" : "draughts";
    this.#parts[family] ??= {
      record: new InputRecord("", family, kitFor(family, this.#settings).replay),
      games: new LoneGameScanner(family, true),
    };
    const { record, games } = this.#parts[family];
    if (start instanceof ChessState) record.chess.start.copyFrom(start);
    else record.draughts.start.copyFrom(start);
    const value = ({ lowerCase }: FieldName): string | undefined =>
      tags.find(([name]) => name.toLowerCase() === lowerCase)?.[1];
    record.fields = { value, others: () => [] };
    record.gameReplay.load(text && games.scan(text), {
      hasStart,
      field: hasStart ? () => undefined : value,
    });
    record.game?.requireSound();
    return record;
  }
}
