// What a record's tags and fields say, taken together.
import { resultByRules } from "../game/replay/rules_result.ts";
import { FEN_TAG, GAME_TYPE_TAG, RESULT_TAG } from "../game/scan/field_name.ts";
import { standardResult } from "../game/scan/game_end.ts";
import type { Tag } from "../game/write/tag_list.ts";
import { fieldText } from "./fields.ts";
import type { InputRecord } from "./record.ts";

/** Its own tags, and then its other fields as tags. */
export function tagsOfRecord(record: InputRecord): Tag[] {
  const { game, fields } = record;
  const tags = game?.allTags() ?? [];
  const others = fields?.others() ?? [];
  if (others.length === 0) return tags;
  const settled = hasTwoResults(record) && writtenResultOf(record);
  if (settled) {
    // The result that counts comes first, and the others stay behind it.
    const first = tags.findIndex(([name]) => /^result$/i.test(name));
    tags.splice(first < 0 ? tags.length : first, 0, ["Result", settled]);
  }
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

/** The result of its Result tag, or else of the end of its moves, as it is written. */
function gameResultOf({ game }: InputRecord): string | undefined {
  const tagged = game?.tagValue(RESULT_TAG);
  if (standardResult(tagged)) return tagged;
  const ending = game?.ending() ?? undefined;
  return standardResult(ending) && ending;
}

function columnResultOf({ fields }: InputRecord): string | undefined {
  const field = fields?.value(RESULT_TAG);
  return typeof field === "string" && standardResult(field) ? field : undefined;
}

/** Whether a row's result is not that of the game in it. */
export function hasTwoResults(record: InputRecord): boolean {
  const column = standardResult(columnResultOf(record));
  return column !== undefined && column !== (standardResult(gameResultOf(record)) ?? column);
}

/** Its result as it is written. Between a row and its game, the board decides, and else the row. */
export function writtenResultOf(record: InputRecord): string | undefined {
  if (record.replay.variation > 0) return undefined;
  if (record.fields === undefined) return gameResultOf(record);
  if (!hasTwoResults(record)) return gameResultOf(record) ?? columnResultOf(record);
  const replay = record.gameReplay;
  const gameType = fieldText(record.field(GAME_TYPE_TAG) ?? "");
  replay.keepHistory();
  return resultByRules([replay.at(replay.plies)], gameType) ?? columnResultOf(record);
}

/** Its standard result. A variation has none. */
export function resultOf(record: InputRecord): string | undefined {
  return standardResult(writtenResultOf(record));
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
