import { QueryError } from "../base/errors.ts";
import { listed, quoted, shortened } from "../base/printable.ts";
import { errorAt, type Site } from "./lexer.ts";
import { motifs } from "./names/motifs.ts";
import { allWords, namesSpelled } from "./names/table.ts";
import { nearestWord } from "./spelling.ts";

/** A word that is no name of the language. Only the input can tell whether it names a field. */
export class UnknownName extends QueryError {
  readonly word: string;
  /** The name that was most likely meant. */
  readonly #nearest: string | undefined;
  readonly #site: Site;

  constructor(site: Site, word: string, nearest: string | undefined) {
    const advice = nearest
      ? `did you mean ${nearest}?`
      : "a field has a dot before its name, and text goes in quotes";
    super(`unknown name ${quoted(word)}; ${advice}`, site.source, site.start);
    this.word = word;
    this.#nearest = nearest;
    this.#site = site;
  }

  /** The same error for an input that has a field of this name. */
  withField(): QueryError {
    const guesses = [`the field .${shortened(this.word, 40)}`, this.#nearest ?? []].flat();
    return errorAt(
      this.#site,
      `unknown name ${quoted(this.word)}; did you mean ${listed(guesses, "or")}?`,
    );
  }
}

/** The name, or the quoted value of one, that is nearest to a word. */
export function guessFor(word: string, defined: readonly string[]): string | undefined {
  const words = allWords();
  const value = words.flatMap(namesSpelled).flatMap(({ values = [] }) => values)
    .find((value) => value.toLowerCase() === word.toLowerCase());
  const nearest = nearestWord(word, [...defined, ...motifs().map(({ name }) => name), ...words]);
  return value !== undefined && nearest !== word.toLowerCase() ? `"${value}"` : nearest;
}
