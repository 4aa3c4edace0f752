// Tests the four bytes of a little-endian word at once (SWAR: SIMD within a register). A result
// flags each matching byte in its top bit. Only the first flag is exact, as a borrow may set later
// ones.

const EACH_BYTE = 0x01010101;
const FLAGS = ~0x7f7f7f7f;

/** Flags the bytes below a limit of at most 128. */
export function flagBytesBelow(word: number, limit: number): number {
  return (word - Math.imul(EACH_BYTE, limit)) & ~word & FLAGS;
}

export function flagBytesEqual(word: number, byte: number): number {
  return flagBytesBelow(word ^ Math.imul(EACH_BYTE, byte), 1);
}

/** The index of the first flagged byte, from 0 to 3, or 4 if none is flagged. */
export function firstFlaggedByte(flags: number): number {
  return (32 - Math.clz32((flags - 1) & ~flags)) >> 3;
}

/** The bytes up to the first flagged one, and that too. */
export function maskThroughFlag(flags: number): number {
  return flags ^ (flags - 1);
}
