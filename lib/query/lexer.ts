// Splits a query into tokens, with one sticky regular expression for each kind.
import { QueryError } from "../base/errors.ts";
import { grouped, MAX_QUERY_LENGTH } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";

/** A place in a query's text. */
export interface Site {
  readonly source: string;
  readonly start: number;
}

export function errorAt({ source, start }: Site, reason: string): QueryError {
  return new QueryError(reason, source, start);
}

export interface Token extends Site {
  readonly kind: "number" | "text" | "field" | "pattern" | "word" | "sign" | "end";
  /** A text's or field's content, and for any other kind what is written. */
  readonly value: string;
  readonly end: number;
}

const GAP = /(?:\s|#.*)*/y;
const PATTERN = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/[a-z]*/y;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”/uy;
const FIELD_PART = /\.([\p{L}\p{N}_]+|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”)/guy;
const KINDS: readonly [Token["kind"], RegExp][] = [
  // A date needs no quotes where it cannot be meant as arithmetic.
  ["text", /\d{4}(?:([-./])\d\d?\1\d\d?|-0\d)(?!\d|\.\d)/y],
  ["number", /\d+(?:\.\d+)?(?![\p{L}_])/uy],
  ["sign", /\.\.|[=!<>]=|[<>~|&+*/%()[\],;=-]/y],
  ["text", QUOTED],
  ["word", /[\p{L}_][\p{L}\p{N}_]*/uy],
];

/** Operators of other languages, each with advice on what to write here. */
const FOREIGN_SIGNS: readonly [RegExp, string][] = [
  [/&&/y, 'write "and", not "&&"'],
  [/\|\|/y, 'write "or", not "||"'],
  [/!(?!=)/y, 'write "not" in place of "!"'],
  [/<>/y, 'write "!=", not "<>"'],
  [/=~/y, 'write "~", not "=~"'],
  [
    /\.\d+(?![\p{L}\p{N}_])/uy,
    'a number starts with a digit, as in 0.5, and a field named by one is written ."5"',
  ],
];

/** The text that a sticky pattern matches at a place, which is empty if there is none. */
function matchAt(pattern: RegExp, source: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0] ?? "";
}

function unquoted(text: string): string {
  return /^["'“]/.test(text) ? text.slice(1, -1).replace(/\\(["'\\])/g, "$1") : text;
}

function tokenAt(source: string, start: number, mayBePattern: boolean): Token {
  const site = { source, start };
  for (const [pattern, advice] of FOREIGN_SIGNS) {
    if (matchAt(pattern, source, start)) throw errorAt(site, advice);
  }
  FIELD_PART.lastIndex = start;
  const parts = [...source.matchAll(FIELD_PART)];
  if (parts.length > 0) {
    const value = parts.map(([, part]) => unquoted(part)).join(".");
    const end = start + parts.map(([text]) => text).join("").length;
    return { ...site, kind: "field", value, end };
  }
  for (const [kind, pattern] of mayBePattern ? [["pattern", PATTERN] as const] : KINDS) {
    const text = matchAt(pattern, source, start);
    if (text) return { ...site, kind, value: unquoted(text), end: start + text.length };
  }
  const rest = source.slice(start);
  if (/^\.?["'“]|^\//.test(rest)) {
    throw errorAt(site, `this ${rest[0] === "/" ? "pattern" : "quote"} is never closed`);
  }
  throw errorAt(site, `${quoted(rest.split(/\s/)[0])} has no meaning here; text goes in quotes`);
}

export function tokenize(source: string): Token[] {
  if (source.length > MAX_QUERY_LENGTH) {
    const reason = `a query may have at most ${grouped(MAX_QUERY_LENGTH)} characters`;
    throw new QueryError(reason, source, 0);
  }
  const tokens: Token[] = [];
  let at = matchAt(GAP, source, 0).length;
  while (at < source.length) {
    const last = tokens.at(-1);
    const mayBePattern = source[at] === "/" && last?.kind === "sign" && "~,".includes(last.value);
    const token = tokenAt(source, at, mayBePattern);
    tokens.push(token);
    at = token.end + matchAt(GAP, source, token.end).length;
  }
  return [...tokens, { source, start: at, kind: "end", value: "", end: at }];
}
