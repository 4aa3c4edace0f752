// Stores pieces as a quad-bitboard: four bit planes, which together spell each square's piece code.

/**
 * Four ranks of a chess board. Each field holds one bit of every square's piece code, and the codes
 * are chosen so that each kind of piece falls out of two or three logical operations.
 */
export class HalfBoard {
  /** Bit 0 of the role: pawns, bishops and queens. */
  pbq = 0;
  /** Bit 1: knights, bishops and kings. */
  nbk = 0;
  /** Bit 2: rooks, queens and kings. */
  rqk = 0;
  black = 0;

  get occupied(): number {
    return this.pbq | this.nbk | this.rqk;
  }

  get pawns(): number {
    return this.pbq & ~(this.nbk | this.rqk);
  }

  get knights(): number {
    return this.nbk & ~(this.pbq | this.rqk);
  }

  /** Bishops and queens. */
  get diagonalSliders(): number {
    return this.pbq & (this.nbk | this.rqk);
  }

  /** Rooks and queens. */
  get straightSliders(): number {
    return this.rqk & ~this.nbk;
  }

  get kings(): number {
    return this.nbk & this.rqk;
  }

  /** Squares that a reader marked with `NO_ROLE`. */
  get unreadable(): number {
    return this.pbq & this.nbk & this.rqk;
  }

  side(side: number): number {
    return this.occupied & (this.black ^ (side - 1));
  }

  /** The side's pieces that stand within the squares given for their own kind. */
  piecesOn(
    side: number,
    pawns: number,
    knights: number,
    kings: number,
    diagonals: number,
    straights: number,
  ): number {
    return (this.black ^ (side - 1)) &
      ((pawns & this.pawns) | (knights & this.knights) | (kings & this.kings) |
        (diagonals & this.diagonalSliders) | (straights & this.straightSliders));
  }

  withRole(role: number): number {
    return (this.pbq ^ ((role & 1) - 1)) & (this.nbk ^ (((role >> 1) & 1) - 1)) &
      (this.rqk ^ ((role >> 2) - 1));
  }

  /** `pieceAt` and `put` take a square of the whole board, since JavaScript shifts count modulo 32. */
  pieceAt(square: number): number {
    return ((this.pbq >> square) & 1) | (((this.nbk >> square) & 1) << 1) |
      (((this.rqk >> square) & 1) << 2) | (((this.black >> square) & 1) << 3);
  }

  put(square: number, piece: number): void {
    const others = ~(1 << square);
    this.pbq = (this.pbq & others) | ((piece & 1) << square);
    this.nbk = (this.nbk & others) | (((piece >> 1) & 1) << square);
    this.rqk = (this.rqk & others) | (((piece >> 2) & 1) << square);
    this.black = (this.black & others) | ((piece >> 3) << square);
  }

  /** Takes four ranks, lowest first, each the union of its pieces' `packedPiece << file`. */
  setRanks(first: number, second: number, third: number, fourth: number): void {
    // A 4x4 transpose of bytes: from a word for each rank to a word for each field.
    const evenLow = (first & 0x00ff00ff) | ((second & 0x00ff00ff) << 8);
    const oddLow = ((first >> 8) & 0x00ff00ff) | (second & ~0x00ff00ff);
    const evenHigh = (third & 0x00ff00ff) | ((fourth & 0x00ff00ff) << 8);
    const oddHigh = ((third >> 8) & 0x00ff00ff) | (fourth & ~0x00ff00ff);
    this.pbq = (evenLow & 0xffff) | (evenHigh << 16);
    this.nbk = (oddLow & 0xffff) | (oddHigh << 16);
    this.rqk = (evenLow >>> 16) | (evenHigh & ~0xffff);
    this.black = (oddLow >>> 16) | (oddHigh & ~0xffff);
  }

  equals(other: HalfBoard): boolean {
    return this.pbq === other.pbq && this.nbk === other.nbk && this.rqk === other.rqk &&
      this.black === other.black;
  }

  copyFrom(other: HalfBoard): void {
    this.pbq = other.pbq;
    this.nbk = other.nbk;
    this.rqk = other.rqk;
    this.black = other.black;
  }
}

/** A piece on the a-file, with one byte for each bit of its code, as `setRanks` takes them. */
export function packedPiece(piece: number): number {
  return (piece & 1) | ((piece & 2) << 7) | ((piece & 4) << 14) | ((piece & 8) << 21);
}
