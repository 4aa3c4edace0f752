import type { Family } from "../../base/family.ts";

export interface Motif {
  readonly name: string;
  readonly family: Family;
  /** Its definition, in the language itself. */
  readonly text: string;
}

function motifs(family: Family, texts: Record<string, string>): Motif[] {
  return Object.entries(texts).map(([name, text]) => ({ name, family, text }));
}

export const MOTIFS: readonly Motif[] = [
  ...motifs("chess", {
    double_check: "count(checkers) >= 2",
    discovered_check: "checkers - to and not castling",
    smothered: "mate and checkers & knights and not (around(kings & us) - us)",
    back_rank:
      "mate and either(K & us & rank(1) and checkers & (q | r) & rank(1) and not (around(K) & rank(2) - white))",
    underpromotion: 'promotion != "queen"',
    fork: "count(attacks(to) & us & (kings | queens | rooks)) >= 2",
    pawn_ending: 'material("KP*vKP*") and pawns',
    rook_ending: 'material("KRP*vKRP*")',
    opposite_bishops: 'material("KBP*vKBP*") and count(bishops & light) == 1',
  }),
  ...motifs("draughts", { shot: "captures == 0 and gain > 0" }),
];
