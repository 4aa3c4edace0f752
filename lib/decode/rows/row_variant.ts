// The variant that a row names, as text or as an object.
import type { Family } from "../../base/family.ts";
import { chessVariant, RULES_FIELD } from "../../game/replay/chess_variants.ts";
import { FieldName, VARIANT_TAG } from "../../game/scan/field_name.ts";
import type { Row } from "./row.ts";
import { gameTypeOfVariant, isFromLichess } from "./sites.ts";

export interface RowVariant {
  readonly text: string;
  readonly kind: "usual" | "chess960" | "other";
}

const PLACES = [VARIANT_TAG, RULES_FIELD, /* @__PURE__ */ new FieldName("variant.key")];

/** An unknown word may name an opening's variation, so it is a variant only in a site's own export. */
export function variantOfRow(row: Row, family: Family): RowVariant | undefined {
  let usual: RowVariant | undefined;
  for (const place of PLACES) {
    const value = row.value(place);
    if (value === undefined || value === "") continue;
    const { key, name } = Object(value);
    const isObject = typeof value === "object";
    const text = String(isObject ? key ?? name ?? (Array.isArray(value) ? value : "") : value);
    const kind = chessVariant(text);
    const isPlayed = kind === "chess" || (family === "draughts" && gameTypeOfVariant(text));
    if (isPlayed) usual = { text, kind: "usual" };
    else if (kind === "chess960" && family === "chess") return { text, kind };
    else if (kind !== "unknown" || key !== undefined || isFromLichess(row)) {
      return { text, kind: "other" };
    }
  }
  return usual;
}
