// An engine's score of a position.

/** A score from White's side. It has one of the two fields. */
export interface Score {
  pawns?: number;
  /** The moves to mate, negative if Black gives it. */
  mate?: number;
}

export function negated({ pawns = 0, mate }: Score): Score {
  return mate === undefined ? { pawns: 0 - pawns } : { mate: 0 - mate };
}
