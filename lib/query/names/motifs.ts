import type { Family } from "../../base/family.ts";

interface Motif {
  readonly name: string;
  readonly family: Family;
  /** Its definition, in the language itself. */
  readonly text: string;
}

function ofFamily(family: Family, texts: Record<string, string>): Motif[] {
  return Object.entries(texts).map(([name, text]) => ({ name, family, text }));
}

/** The pieces that are worth more than the one that moved, and those that are worth less. */
const DEARER =
  "if(to & pawns, us, if(to & (knights | bishops), rooks | queens, if(to & rooks, queens, kings)))";
const CHEAPER =
  "if(to & queens, us - kings - queens, if(to & rooks, pawns | knights | bishops, if(to & pawns, empty, pawns)))";

/**
 * The first test only saves time. An unguarded piece that attacks the forker is no target, because
 * that is the offer of a trade.
 */
const forkTests = (): string[] => [
  "count(attacks(to) & (us - pawns)) >= 2",
  "not to & (kings | hanging)",
  `not attackers(to) & us & ${CHEAPER}`,
  `count(attacks(to) & (us - pawns) & (kings | (hanging - attackers(to)) | ${DEARER})) >= 2`,
];

export const motifs = (): Motif[] => [
  ...ofFamily("chess", {
    double_check: "count(checkers) >= 2",
    discovered_check: "checkers - to and not castling",
    smothered: "mate and checkers & knights and not (around(kings & us) - us)",
    back_rank:
      "mate and either(K & us & rank(1) and checkers & (q | r) & rank(1) and not (around(K) & rank(2) - white))",
    underpromotion: 'promotion != "queen"',
    fork: forkTests().join(" and "),
    pawn_ending: 'material("KP*vKP*") and pawns',
    rook_ending: 'material("KRP*vKRP*")',
    opposite_bishops: 'material("KBP*vKBP*") and count(bishops & light) == 1',
  }),
  // These are for the 10x10 board. docs/draughts.md names their sources.
  ...ofFamily("draughts", {
    classical: 'pattern("W27,28,32:B19,23,24")',
    short_wing_lock: 'either(pattern("W26:B16,21") and white & men & [27 32])',
    long_wing_lock: 'either(pattern("W25:B20") and white & men & [30 35])',
  }),
];
