// Tests that compare a position with one that the query spells out.
import { BLACK, WHITE } from "../../base/color.ts";
import { ParseError } from "../../base/errors.ts";
import { quoted } from "../../base/printable.ts";
import type { HalfBoard } from "../../chess/half_board.ts";
import { countChessPieces, countPieces, homePawns, pieceCounts } from "../../chess/material.ts";
import { mirrorChess } from "../../chess/mirror.ts";
import { KING, makePiece, PAWN, PIECE_LETTERS } from "../../chess/piece.ts";
import { ChessState } from "../../chess/state.ts";
import { decodeOnePosition } from "../../decode/one_position.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { countDraughtsPieces, countKings } from "../../draughts/worth.ts";
import type { Settings, Terms } from "../../settings/settings.ts";
import { BEFORE_PLAY, ofPosition, type Term } from "../term.ts";
import type { AnyView, ChessView, DraughtsView } from "../view.ts";
import type { Call, Name } from "./name.ts";

const TERMS: Terms = {
  rules: "the rules",
  capitalKings: "a FEN",
  blackToMove: "a FEN",
  letters: "English letters",
  fenColumn: "a plain FEN",
  movesColumn: "plain moves",
  player: "",
  keepGoing: "",
  book: "",
  chess: "the input is draughts",
  draughts: "the input is chess",
};

function spelledOut<State>(view: AnyView, call: Call): State {
  const draughtsRules = view.family === "draughts" ? view.variant.name : undefined;
  try {
    const settings: Settings = { terms: TERMS, family: view.family, draughtsRules };
    return decodeOnePosition(settings, call.text(), "give one", "last") as State;
  } catch (error) {
    throw error instanceof ParseError ? call.refuse(error.reason.replace(/^game 1: /, "")) : error;
  }
}

function hasHalf(half: HalfBoard, wanted: HalfBoard): boolean {
  const differences = (half.pbq ^ wanted.pbq) | (half.nbk ^ wanted.nbk) | (half.rqk ^ wanted.rqk) |
    (half.black ^ wanted.black);
  return (differences & wanted.occupied) === 0;
}

/** No pawn comes back to its first rank, and no piece to the board. */
function chessViability(view: ChessView, wanted: ChessState): (ply: number) => boolean {
  const wantedPawns = homePawns(wanted);
  const wantedPieces = countChessPieces(wanted);
  return (ply) => {
    if (ply <= BEFORE_PLAY) return true;
    const state = view.at(ply);
    // A composer may put a pawn behind the second rank.
    const hasBackPawns = ((state.south.pawns & 0xff) | (state.north.pawns >>> 24)) !== 0;
    return ((wantedPawns & ~homePawns(state)) === 0 || hasBackPawns) &&
      countChessPieces(state) >= wantedPieces;
  };
}

/** An outline is of the game as it was played, so a swapped view swaps the bounds. */
function outlineTest(
  view: ChessView,
  least: number[],
  most: number[],
  home?: number,
): Term["mayHold"] {
  const seen = (counts: number[]): number[] =>
    counts.map((_, piece) => counts[piece ^ (view.isSwapped ? 8 : 0)]);
  const mostInAll = most.reduce((sum, count) => sum + count);
  const bounds = { least: seen(least), most: seen(most), mostInAll };
  return (outline) => outline.mayHave(bounds, home);
}

function chessMatch(isExact: boolean): (view: ChessView, call: Call) => Term {
  return (view, call) => {
    const wanted = spelledOut<ChessState>(view, call);
    const term = ofPosition("boolean", (ply) => {
      const state = view.at(ply);
      if (!isExact) return hasHalf(state.south, wanted.south) && hasHalf(state.north, wanted.north);
      return state.hasSamePieces(wanted) && (!wanted.turnIsKnown || state.turn === wanted.turn);
    });
    const counts = pieceCounts(wanted);
    const home = homePawns(view.isSwapped ? mirrorChess(wanted, new ChessState()) : wanted);
    const mayHold = isExact ? outlineTest(view, counts, counts, home) : undefined;
    return { ...term, viable: chessViability(view, wanted), mayHold };
  };
}

function hasPieces(state: DraughtsState, wanted: DraughtsState): boolean {
  for (let pair = 0; pair < state.variant.pairs; pair++) {
    const white = wanted.pieces(pair, WHITE);
    const black = wanted.pieces(pair, BLACK);
    const lacking = (white & ~state.pieces(pair, WHITE)) | (black & ~state.pieces(pair, BLACK)) |
      ((white | black) & (state.kings(pair) ^ wanted.kings(pair)));
    if (lacking !== 0) return false;
  }
  return true;
}

function draughtsMatch(isExact: boolean): (view: DraughtsView, call: Call) => Term {
  return (view, call) => {
    const wanted = spelledOut<DraughtsState>(view, call);
    const hasTurn = !/^\s*\?/.test(call.text());
    const term = ofPosition("boolean", (ply) => {
      const state = view.at(ply);
      return isExact
        ? state.hasSamePieces(wanted) && (!hasTurn || state.turn === wanted.turn)
        : hasPieces(state, wanted);
    });
    const hasEnough = (ply: number, side: number): boolean =>
      countDraughtsPieces(view.at(ply), side) >= countDraughtsPieces(wanted, side);
    return {
      ...term,
      viable: (ply) => ply <= BEFORE_PLAY || (hasEnough(ply, WHITE) && hasEnough(ply, BLACK)),
    };
  };
}

/** The fewest and most pieces that a text such as "KRP*vKR" allows, by 8 * side + a letter's place. */
function materialBounds(
  call: Call,
  letters: string,
  example: string,
): { least: number[]; most: number[] } {
  const sides = call.text().toUpperCase().replaceAll(" ", "").split("V");
  // Only a draughts side can have no pieces.
  const form = new RegExp(`^(?:[${letters.slice(1)}][*+?]?)${letters.includes("M") ? "*" : "+"}$`);
  if (sides.length !== 2 || !sides.every((side) => form.test(side))) {
    throw call.refuse(`material is written like "${example}", not ${quoted(call.text())}`);
  }
  const least = new Array<number>(16).fill(0);
  const most = [...least];
  sides.forEach((pieces, side) => {
    for (const [, letter, repeat] of pieces.matchAll(/(.)([*+?]?)/g)) {
      const piece = 8 * side + letters.indexOf(letter);
      least[piece] += Number(repeat === "" || repeat === "+");
      most[piece] += repeat === "*" || repeat === "+" ? 144 : 1;
    }
  });
  return { least, most };
}

function chessMaterial(view: ChessView, call: Call): Term {
  const { least, most } = materialBounds(call, PIECE_LETTERS.slice(0, KING + 1), "KRP*vKR");
  const term = ofPosition("boolean", (ply) => {
    const state = view.at(ply);
    for (let role = KING; role >= PAWN; role--) {
      for (let side = WHITE; side <= BLACK; side++) {
        const count = countPieces(state, role, side);
        const piece = makePiece(role, side);
        if (count < least[piece] || count > most[piece]) return false;
      }
    }
    return true;
  });
  return { ...term, mayHold: outlineTest(view, least, most) };
}

function menAndKings(view: DraughtsView, call: Call): Term {
  const { least, most } = materialBounds(call, ".MK", "KM*vK");
  const allows = (piece: number, count: number): boolean =>
    count >= least[piece] && count <= most[piece];
  return ofPosition("boolean", (ply) => {
    const state = view.at(ply);
    return [WHITE, BLACK].every((side) => {
      const kings = countKings(state, side);
      return allows(8 * side + 2, kings) &&
        allows(8 * side + 1, countDraughtsPieces(state, side) - kings);
    });
  });
}

export const matchNames = (): Name[] => [
  {
    usage: 'position("FEN or moves")',
    help: "the same pieces, and the same turn if it has one",
    chess: chessMatch(true),
    draughts: draughtsMatch(true),
  },
  {
    usage: 'pattern("FEN")',
    help: "has at least those pieces",
    chess: chessMatch(false),
    draughts: draughtsMatch(false),
  },
  {
    usage: 'material("KRP*vKR")',
    help: "has just those pieces; *, + and ? repeat a letter",
    chess: chessMaterial,
    draughts: menAndKings,
  },
];
