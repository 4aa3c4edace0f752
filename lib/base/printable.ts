const LONGEST_QUOTE = 40;

/** Spells out control and invisible characters, so that users' text cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`;
  });
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}

/** A piece of users' text, fit to stand in a message. */
export function quoted(text: string): string {
  return `"${printable(shortened(text, LONGEST_QUOTE))}"`;
}

/** "1 row", "7 rows". */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "a", "a or b", "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

const DEL_AND_C1 = /[\x7f-\x9f]/g;

/** JSON with every control character escaped. `JSON.stringify` leaves DEL and the C1 set as they are. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    DEL_AND_C1,
    (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
  );
}

/** A word that can be pasted into a shell, and means just this text there. */
export function shellWord(text: string): string {
  if (/^[\w%+,./:=@-]+$/.test(text)) return text;
  if (printable(text) === text) return `'${text.replaceAll("'", "'\\''")}'`;
  const bytes = [...new TextEncoder().encode(text)];
  return `$'${bytes.map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("")}'`;
}
