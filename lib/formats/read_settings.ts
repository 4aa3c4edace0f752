import { BLACK, WHITE } from "../base/color.ts";
import { UsageError } from "../base/errors.ts";
import type { Family } from "../base/family.ts";
import { FORMAT, RULES } from "../base/option_table.ts";
import type { Options } from "../base/options.ts";
import { listed, quoted } from "../base/printable.ts";
import { findRuleSet, RULE_SET_NAMES } from "../draughts/rule_sets.ts";
import type { Settings } from "./settings.ts";

/** The formats that have only one family. */
const FORMAT_FAMILIES: Readonly<Record<string, Family | undefined>> = {
  pdn: "draughts",
  pgn: "chess",
};

export const RULES_NAMES: readonly string[] = /* @__PURE__ */ ["chess", "chess960"].concat(
  RULE_SET_NAMES,
);

/** Resolves the names that users give for rules and formats. A `UsageError` says what is wrong. */
export function resolveNames(
  family: Family | undefined,
  rules: string | undefined,
  from: string | undefined,
): Pick<Settings, "family" | "from" | "chess960" | "draughtsRules"> {
  const settle = (implied: Family, cause: string): void => {
    if (family !== undefined && family !== implied) {
      throw new UsageError(`${cause} is for ${implied}, but ${family} is asked for`);
    }
    family = implied;
  };
  const rulesName = rules?.toLowerCase();
  const draughtsRules = rules === undefined ? undefined : findRuleSet(rules);
  if (rules !== undefined) {
    if (draughtsRules === undefined && !RULES_NAMES.includes(rulesName ?? "")) {
      throw new UsageError(`unknown rules ${quoted(rules)}; choose ${listed(RULES_NAMES, "or")}`);
    }
    settle(draughtsRules ? "draughts" : "chess", `the rule set ${rulesName}`);
  }
  const name = from?.toLowerCase();
  const formats: readonly string[] = FORMAT.from.choices;
  if (from !== undefined && !formats.includes(name ?? "")) {
    throw new UsageError(`unknown format ${quoted(from)}; choose ${listed(formats, "or")}`);
  }
  const formatFamily = name === undefined ? undefined : FORMAT_FAMILIES[name];
  if (formatFamily) settle(formatFamily, `the format ${name}`);
  return { family, from: name, chess960: rulesName === "chess960", draughtsRules };
}

/** The five names in "KDTLS", or in "Кр,Ф,Л,С,К" where one is longer than a letter. */
function splitLetters(text: string): string[] {
  const letters = text.includes(",") ? text.split(",") : [...text.toUpperCase()];
  if (new Set(letters).size === 5 && letters.length === 5) {
    if (letters.every((name) => /^\p{Lu}\p{Ll}?$/u.test(name))) return letters;
  }
  throw new UsageError(
    `the letters are five, for king, queen, rook, bishop and knight, not ${quoted(text)}`,
  );
}

/** How to read one text. `family` is the one that is needed, and `advice` says what to do with the other. */
export function readingOf(options: Options, family?: Family, advice?: string): Settings {
  const names = resolveNames(family, options.text("rules"), options.text("from"));
  const turn = options.choice("turn", RULES.turn.choices);
  const letters = options.text("letters");
  return {
    areFlags: options.areFlags,
    advice,
    family: names.family,
    from: names.from,
    chess960: names.chess960,
    draughtsRules: names.draughtsRules,
    turn: turn && (turn.startsWith("w") ? WHITE : BLACK),
    capitalKings: family !== "chess" && options.isOn("capitalKings"),
    letters: letters === undefined ? undefined : splitLetters(letters),
    fenColumn: options.text("fenColumn"),
    movesColumn: options.text("movesColumn"),
  };
}

/** The same for an input of many records, whose games may be taken line by line. */
export function settingsOf(options: Options, family?: Family, advice?: string): Settings {
  const encoding = options.text("encoding");
  try {
    if (encoding !== undefined) new TextDecoder(encoding);
  } catch {
    const examples = "windows-1251, windows-1250, koi8-r or ibm866";
    throw new UsageError(
      `unknown encoding ${quoted(encoding ?? "")}; name one such as ${examples}`,
    );
  }
  const variations = options.isOn("variations");
  return { ...readingOf(options, family, advice), encoding, variations };
}
