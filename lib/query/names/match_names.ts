// Tests that compare a position with one that the query spells out.
import { BLACK, WHITE } from "../../base/color.ts";
import { ParseError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import { quoted } from "../../base/printable.ts";
import type { HalfBoard } from "../../chess/half_board.ts";
import { countChessPieces, countPieces, homePawns } from "../../chess/material.ts";
import { KING, makePiece, PAWN, PIECE_LETTERS } from "../../chess/piece.ts";
import type { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { countDraughtsPieces, countKings } from "../../draughts/worth.ts";
import { openFensOrGames } from "../../formats/decode/fens_or_games.ts";
import { decodeOnePosition } from "../../formats/decode/one_position.ts";
import { fenOfWords } from "../../formats/line_kinds.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { Settings } from "../../formats/settings.ts";
import { BEFORE_PLAY, ofPosition, type Term } from "../term.ts";
import type { AnyView, ChessView, DraughtsView } from "../view.ts";
import type { Call, Name } from "./name.ts";

/** No option applies to a position that a query spells out, so advice that names one is dropped. */
const OPTION_ADVICE = /; [^;]* the \w+ option.*$/;

/** A draughts FEN without its side to move, as in "W27,28:B19". */
const BARE_SQUARES = /^\s*[WB]K?[a-l]?\d/;

/** The position that a FEN or some moves spell out. Throws a `ParseError`. */
export function positionIn(text: string, view: AnyView): AnyState {
  const draughtsRules = view.family === "draughts" ? view.variant.name : undefined;
  const settings: Settings = {
    family: view.family,
    advice: `the input is ${view.family}`,
    draughtsRules,
  };
  const isBare = view.family === "draughts" && BARE_SQUARES.test(text);
  return decodeOnePosition(
    openFensOrGames,
    settings,
    isBare ? `?:${text}` : text,
    "give one",
    "last",
  );
}

/** Whether a draughts position that a query spells out has a side to move. */
export function namesTurn(text: string): boolean {
  return !BARE_SQUARES.test(text) && !/^\s*\?/.test(fenOfWords(text.trim()) ?? text);
}

function spelledOut<State>(view: AnyView, call: Call): State {
  try {
    return positionIn(call.text(), view) as State;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw call.refuse(error.reason.replace(/^game 1: /, "").replace(OPTION_ADVICE, ""));
  }
}

function hasHalf(half: HalfBoard, wanted: HalfBoard): boolean {
  const differences = (half.pbq ^ wanted.pbq) | (half.nbk ^ wanted.nbk) | (half.rqk ^ wanted.rqk) |
    (half.black ^ wanted.black);
  return (differences & wanted.occupied) === 0;
}

/** A test of a position that can tell when no later one will pass. */
function matchTerm<State>(
  view: { at(ply: number): State },
  matches: (state: State) => boolean,
  mayLeadToMatch: (state: State) => boolean,
): Term {
  const term = ofPosition("boolean", (ply) => matches(view.at(ply)));
  const viable = (ply: number): boolean => ply <= BEFORE_PLAY || mayLeadToMatch(view.at(ply));
  return { ...term, viable };
}

/** No pawn comes back to its first rank, and no piece to the board. */
function mayLeadTo(wanted: ChessState): (state: ChessState) => boolean {
  const wantedPawns = homePawns(wanted);
  const wantedPieces = countChessPieces(wanted);
  return (state) => {
    // A composer may put a pawn behind the second rank.
    const hasBackPawns = ((state.south.pawns & 0xff) | (state.north.pawns >>> 24)) !== 0;
    return ((wantedPawns & ~homePawns(state)) === 0 || hasBackPawns) &&
      countChessPieces(state) >= wantedPieces;
  };
}

function chessMatch(isExact: boolean): (view: ChessView, call: Call) => Term {
  return (view, call) => {
    const wanted = spelledOut<ChessState>(view, call);
    const matches = (state: ChessState): boolean => {
      if (!isExact) return hasHalf(state.south, wanted.south) && hasHalf(state.north, wanted.north);
      return state.hasSamePieces(wanted) && (!wanted.turnIsKnown || state.turn === wanted.turn);
    };
    return matchTerm(view, matches, mayLeadTo(wanted));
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
    const hasTurn = namesTurn(call.text());
    const matches = (state: DraughtsState): boolean =>
      isExact
        ? state.hasSamePieces(wanted) && (!hasTurn || state.turn === wanted.turn)
        : hasPieces(state, wanted);
    const hasEnough = (state: DraughtsState): boolean =>
      countDraughtsPieces(state, WHITE) >= countDraughtsPieces(wanted, WHITE) &&
      countDraughtsPieces(state, BLACK) >= countDraughtsPieces(wanted, BLACK);
    return matchTerm(view, matches, hasEnough);
  };
}

/** The fewest and most of each piece, by its code: 8 * side + its kind. */
export interface MaterialBounds {
  readonly least: readonly number[];
  readonly most: readonly number[];
}

/** What a text such as "KRP*vKR" allows, if it has that form. */
export function materialBounds(text: string, family: Family): MaterialBounds | undefined {
  const letters = family === "chess" ? PIECE_LETTERS.slice(0, KING + 1) : ".MK";
  const sides = text.toUpperCase().replaceAll(" ", "").split("V");
  // Only a draughts side can have no pieces.
  const form = new RegExp(`^(?:[${letters.slice(1)}][*+?]?)${letters.includes("M") ? "*" : "+"}$`);
  if (sides.length !== 2 || !sides.every((side) => form.test(side))) return undefined;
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

function boundsOf({ family }: AnyView, call: Call, example: string): MaterialBounds {
  const bounds = materialBounds(call.text(), family);
  if (bounds) return bounds;
  throw call.refuse(`material is written like "${example}", not ${quoted(call.text())}`);
}

function chessMaterial(view: ChessView, call: Call): Term {
  const { least, most } = boundsOf(view, call, "KRP*vKR");
  return ofPosition("boolean", (ply) => {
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
}

function menAndKings(view: DraughtsView, call: Call): Term {
  const { least, most } = boundsOf(view, call, "KM*vK");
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
