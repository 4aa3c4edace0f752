// Checks on what users pass to the module.

export function wrongType(expected: string, value: unknown): TypeError {
  const kind = value === null || value === undefined
    ? value
    : value.constructor?.name ?? typeof value;
  return new TypeError(`expected ${expected}, not ${kind}`);
}

export function requireText(text: string): string {
  if (typeof text === "string") return text;
  throw wrongType("a string", text);
}

export function requireWhole(name: string, value: number, most: number = Infinity): number {
  if (typeof value !== "number") throw wrongType(`a number for ${name}`, value);
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(
    `${name} must be a whole number from 0${most < Infinity ? ` to ${most}` : " up"}, not ${value}`,
  );
}
