// Who played a game: names as files spell them, and the names that a user asks for.
import { cachedByName, FieldName } from "../game/scan/field_name.ts";
import { fieldText, type FieldValue } from "./fields.ts";
import type { InputRecord } from "./record.ts";

export const PLAYER_TAGS: readonly FieldName[] = [
  /* @__PURE__ */ new FieldName("White"),
  /* @__PURE__ */ new FieldName("Black"),
];

/** What pairing programs put in an empty seat. "Bye, Erik" is somebody. */
const NOBODY =
  /^[-(<[* ]*(?:(?:(?:half|full|zero|1\/2|½|[01])[- ]?(?:point|pt)? |pairing[- ]allocated )?bye(?: \(?(?:1\/2|½|0\.5|[01])\)?)?|spielfrei|freilos|exempt|not paired|unpaired|no opponent)[-)>\]*,. ]*$/i;
const LONGEST_NOBODY = 40;
/** A space or letter that might be written in another way. */
const UNTIDY = /[^ -~]|^ | [ ,]| $/;

/** Letters that Unicode does not part into a plain one and an accent. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  "ß": "ss",
  "æ": "ae",
  "œ": "oe",
  "ø": "o",
  "đ": "d",
  "ð": "d",
  "þ": "th",
  "ł": "l",
  "ı": "i",
  "ς": "σ",
  "’": "'",
};

/** A name in one Unicode form, and without stray spaces. */
function tidied(name: string): string {
  if (!UNTIDY.test(name)) return name;
  return name.replace(/[\u00ad\u200b\u200e\u200f\ufeff]/g, "").normalize().replace(/\s+/g, " ")
    .replaceAll(" ,", ",").trim();
}

/** What all spellings of a name have in common. */
const folded = /* @__PURE__ */ cachedByName((name) =>
  tidied(name).normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize()
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter).replaceAll(", ", ",")
);

function isNobody(name: string): boolean {
  return name.length <= LONGEST_NOBODY && NOBODY.test(name);
}

/** A side's name. A bye has none. */
export function playerOf(record: InputRecord, side: number): FieldValue | undefined {
  const written = record.field(PLAYER_TAGS[side]);
  if (typeof written !== "string") return written;
  const name = tidied(written);
  return isNobody(name) ? undefined : name;
}

/** A name that was asked for. */
export interface WantedName {
  /** As it was given, without its "=". */
  readonly text: string;
  readonly key: string;
  readonly isWhole: boolean;
}

/** Hears of a player that a wanted name fits. `key` is the same for all spellings of the player. */
export type OnFit = (wanted: WantedName, isClosest: boolean, key: string, name: string) => void;

/** The names that a user gave: parts of names, "=" and a whole one, or "" for everyone. */
export class WantedPlayers {
  /** The longest come first. There are none if everyone is wanted. */
  readonly names: readonly WantedName[];
  /** Only a name with one of the wanted first words, or with more than ASCII, is worth folding. */
  readonly #mayFit: RegExp;

  constructor(given: readonly string[]) {
    const names = given.map((name) => {
      const isWhole = name.startsWith("=");
      const text = name.slice(Number(isWhole));
      return { text, key: folded(text), isWhole };
    });
    const isEveryone = names.some(({ key, isWhole }) => key === "" && !isWhole);
    this.names = isEveryone ? [] : names.sort((one, other) => other.key.length - one.key.length);
    const words = this.names.map(({ key }) =>
      key.split(/[ ,]/)[0].replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    );
    this.#mayFit = new RegExp([...words, "[^ -~]"].join("|"), "i");
  }

  has(record: InputRecord, side: number, onFit: OnFit): boolean {
    const written = fieldText(record.field(PLAYER_TAGS[side]) ?? "");
    if (this.names.length === 0) return !isNobody(tidied(written));
    if (!this.#mayFit.test(written)) return false;
    const key = folded(written);
    let fits = false;
    for (const wanted of this.names) {
      if (wanted.isWhole ? key !== wanted.key : !key.includes(wanted.key)) continue;
      if (isNobody(key)) return false;
      onFit(wanted, !fits, key, written);
      fits = true;
    }
    return fits;
  }
}
