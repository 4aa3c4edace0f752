// Questions about the four bytes of a little-endian word at once. An answer is a flag in each
// byte's top bit. The first flag is exact, and those behind it may be false.

const EACH_BYTE = 0x01010101;
const FLAGS = 0x80808080 | 0;

/** Flags the bytes below a limit of at most 128. */
export function flagBytesBelow(word: number, limit: number): number {
  return (word - Math.imul(EACH_BYTE, limit)) & ~word & FLAGS;
}

export function flagBytesEqual(word: number, byte: number): number {
  return flagBytesBelow(word ^ Math.imul(EACH_BYTE, byte), 1);
}

/** From 0 to 3, or 4 where there is no flag. */
export function firstFlaggedByte(flags: number): number {
  return (32 - Math.clz32((flags - 1) & ~flags)) >> 3;
}

/** The bytes up to the first flagged one, and that too. */
export function maskThroughFlag(flags: number): number {
  return flags ^ (flags - 1);
}
