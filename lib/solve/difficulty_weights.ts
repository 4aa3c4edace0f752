// Written by bench/process/fit_difficulty.ts, from 5000 puzzles of Lichess's database (CC0).

// deno-fmt-ignore
export const MOVE_WEIGHTS: Readonly<Record<string, number>> = {
  "check": 3.4, "safeCheck": 0.68, "mate": 5.61, "oneReply": 2.08, "fork": -0.13, "threat": 0.74,
  "capture": -0.53, "taken": 0.77, "gain": 2.48, "loss": -1.17, "takesLast": 0.28,
  "samePiece": 0.27, "flees": 0.62, "promotes": 3.16, "pawnRun": 1.35, "pawn": -1.23,
  "knight": 0.26, "queen": -0.34, "king": -0.72, "backward": -0.82, "sideways": -0.55,
  "length": 0.59, "farFromKing": -0.9,
};

// deno-fmt-ignore
export const LINE_WEIGHTS: Readonly<Record<string, number>> = {
  "base": 607, "moves": 203, "oneMove": 140, "mateMoves": -2, "firstSurprise": 38,
  "lastSurprise": -2, "greatestSurprise": 9, "allSurprise": 230, "mateSurprise": 31,
  "firstDefences": 26, "defences": 91, "defenderTakes": 55, "defenderChecks": 46, "gain": 10,
  "noGain": 16, "endLead": -84, "pieces": 13, "choices": 109, "inCheck": 227, "checks": 32,
  "temptation": 25, "first check": 97, "first safeCheck": -38, "first mate": -40,
  "first oneReply": 169, "first fork": -26, "first threat": 14, "first capture": 59,
  "first taken": -67, "first gain": 41, "first loss": -50, "first takesLast": -49,
  "first samePiece": 0, "first flees": -2, "first promotes": 4, "first pawnRun": 28,
  "first pawn": 28, "first knight": 26, "first queen": 49, "first king": 117,
  "first backward": 55, "first sideways": 53, "first length": -30, "first farFromKing": -26,
  "second check": 57, "second safeCheck": -21, "second mate": -44, "second oneReply": 4,
  "second fork": -27, "second threat": 6, "second capture": 56, "second taken": -42,
  "second gain": 15, "second loss": -21, "second takesLast": -48, "second samePiece": -84,
  "second flees": -17, "second promotes": 11, "second pawnRun": -15, "second pawn": 9,
  "second knight": -14, "second queen": 19, "second king": -18, "second backward": 44,
  "second sideways": 30, "second length": -31, "second farFromKing": -27, "last check": 88,
  "last safeCheck": -82, "last mate": -86, "last oneReply": -73, "last fork": -17,
  "last threat": 19, "last capture": -67, "last taken": 6, "last gain": -19, "last loss": -19,
  "last takesLast": 2, "last samePiece": -6, "last flees": -11, "last promotes": -49,
  "last pawnRun": -52, "last pawn": 83, "last knight": 8, "last queen": -2, "last king": -2,
  "last backward": 24, "last sideways": -14, "last length": -28, "last farFromKing": -31,
  "hangingPiece": 29, "skewer": -43, "trappedPiece": 2, "pin": -28, "discoveredAttack": -39,
  "sacrifice": 13, "deflection": -80, "mate": -86, "mateIn2": -44, "mateIn3": -78, "fork": -57,
  "mateIn1": -40, "backRankMate": -158, "advancedPawn": -15, "promotion": -59, "attraction": 54,
  "quietMove": 85, "intermezzo": 77, "xRayAttack": 140, "doubleCheck": 72, "mateIn4": 60,
  "smotheredMate": -100, "enPassant": 56, "mateIn5": 16,
};
