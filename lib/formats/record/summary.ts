// What a record's tags and fields say, taken together.
import { FEN_TAG, RESULT_TAG } from "../game/scan/field_name.ts";
import { standardResult } from "../game/scan/game_end.ts";
import type { Tag } from "../game/write/tag_list.ts";
import type { InputRecord } from "./record.ts";

/** Its own tags, and then its other fields as tags. */
export function tagsOfRecord({ game, fields }: InputRecord): Tag[] {
  const tags = game?.allTags() ?? [];
  const others = fields?.others() ?? [];
  if (others.length === 0) return tags;
  const own = new Set(tags.map(([name, value]) => `${name.toLowerCase()}"${value}`));
  for (const [name, value] of others) {
    if (value === "" || own.has(`${name.toLowerCase()}"${value}`)) continue;
    // A FEN that is not the start must not pass for it.
    tags.push([/^fen$/i.test(name) ? `${name}_2` : name, value]);
  }
  return tags;
}

/** The same for the line at hand. A variation has no result. */
export function tagsOfLine(record: InputRecord): Tag[] {
  const tags = tagsOfRecord(record);
  return record.replay.variation === 0
    ? tags
    : tags.map(([name, value]) => [name, /^result$/i.test(name) ? "*" : value]);
}

/** Its standard result, from its Result field or else from the end of its moves. A variation has none. */
export function resultOf({ game, fields, replay }: InputRecord): string | undefined {
  if (replay.variation > 0) return undefined;
  const field = fields?.value(RESULT_TAG);
  return standardResult(game?.tagValue(RESULT_TAG)) ?? standardResult(game?.ending()) ??
    (typeof field === "string" ? standardResult(field) : undefined);
}

/** For a record with no result, what stands in its place, unless that only says that there is none. */
export function unreadResultOf(record: InputRecord): string | undefined {
  const written = record.replay.variation === 0 ? record.field(RESULT_TAG) : undefined;
  return typeof written === "string" && !/^\s*(?:[*?]*|-)\s*$/.test(written) ? written : undefined;
}

/** Whether it is a position, or a game from a position of its own. */
export function isSetUp(record: InputRecord): boolean {
  const { game } = record;
  return game === undefined || record.gameReplay.hasOuterStart || Boolean(game.tagValue(FEN_TAG));
}
