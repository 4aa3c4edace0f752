import { Chess } from "chess.js";
import { Chess as Chessops } from "chessops/chess";
import { perft as chessopsPerft } from "chessops/debug";
import { parseFen } from "chessops/fen";
import {
  detectStatus,
  formatFen,
  legalMoves,
  LimitError,
  parseChess,
  parseMove,
  perft,
  play,
  RuleError,
} from "../../mod.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";
import { fc, holds } from "../support/property.ts";
import { KIWIPETE } from "../support/samples.ts";

// Counts published on the Chess Programming Wiki.
const PERFT = [
  ["startpos", 4, 197281],
  [KIWIPETE, 4, 4085603],
  ["8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624],
  ["r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333],
  ["rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487],
  ["bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326672],
  ["b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 4, 273318],
];
for (const [fen, depth, count] of PERFT) {
  Deno.test(`perft ${depth} of ${fen}`, () => assertEquals(perft(parseChess(fen), depth), count));
}

const sans = (fen, options) => legalMoves(parseChess(fen, options)).map(({ san }) => san);

Deno.test("random games agree with chess.js at every move", () =>
  holds(
    24,
    fc.constantFrom(new Chess().fen(), KIWIPETE, "4k3/PPP3pp/8/2pP4/8/8/1Q3ppp/Q2QK3 w - c6 0 1"),
    fc.noBias(fc.array(fc.nat(1000), { minLength: 70, maxLength: 70 })),
    (start, choices) => {
      const peer = new Chess(start);
      let position = parseChess(start);
      for (const choice of choices) {
        const moves = legalMoves(position);
        assertEquals(moves.map(({ san }) => san).sort(), peer.moves().sort());
        if (moves.length === 0) break;
        const move = moves[choice % moves.length];
        assertEquals(peer.move(move.san).lan, move.uci);
        assertEquals(parseMove(position, move.san), move);
        position = play(position, move);
        assertEquals(formatFen(position), peer.fen());
        assertEquals(formatFen(parseChess(peer.fen())), peer.fen());
        const quiet = peer.isStalemate() ? "stalemate" : "none";
        assertEquals(
          detectStatus(position),
          peer.isCheckmate() ? "checkmate" : peer.inCheck() ? "check" : quiet,
        );
      }
    },
  ));

Deno.test("Chess960 castling from any files agrees with chessops", () =>
  holds(150, fc.shuffledSubarray([..."RRKN1111"], { minLength: 8 }), fc.nat(7), (pieces, file) => {
    const home = pieces.join("");
    const fen = `${home.toLowerCase()}/pppppppp/8/${file || ""}r${
      7 - file || ""
    }/8/8/8/${home} w KQkq - 0 1`;
    const peer = Chessops.fromSetup(parseFen(fen).unwrap()).unwrap();
    assertEquals(perft(parseChess(fen, { rules: "chess960" }), 3), chessopsPerft(peer, 3), fen);
  }));

Deno.test("in UCI the Chess960 king castles onto its rook", () => {
  const fen = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
  assertEquals(parseMove(parseChess(fen), "O-O").uci, "e1g1");
  assertEquals(parseMove(parseChess(fen, { rules: "chess960" }), "O-O").uci, "e1h1");
  assertEquals(formatFen(parseChess(fen, { rules: "chess960" })), fen.replace("KQ", "HA"));
});

Deno.test("rights that the board does not support are dropped", () => {
  assertEquals(
    formatFen(parseChess("k7/8/8/1P6/8/8/8/4K2R w KQkq c6 3 9")),
    "k7/8/8/1P6/8/8/8/4K2R w K - 3 9",
  );
});

Deno.test("en passant may not uncover the king, and may capture a checking pawn", () => {
  assertEquals(sans("7k/8/8/KPp4r/8/8/8/8 w - c6").includes("bxc6"), false);
  assertEquals(sans("7k/8/8/1Pp5/1K6/8/8/8 w - c6").includes("bxc6"), true);
});

Deno.test("a move may be written in many ways", () => {
  const position = parseChess("r3k3/1P6/8/8/8/8/8/1N2K2R w K - 0 1");
  const spellings = {
    "Nc3": ["Nc3+", "Nb1-c3", "b1c3", "Nbc3", "nc3", "♘c3", "Nc3!?"],
    "O-O": ["0-0", "e1g1", "e1h1", "O–O"],
    "bxa8=Q+": ["bxa8Q", "ba8=q", "b7a8q", "b7:a8/Q"],
  };
  for (const [san, texts] of Object.entries(spellings)) {
    for (const text of texts) assertEquals(parseMove(position, text).san, san, text);
  }
});

Deno.test("a bad move says what is wrong with it", () => {
  const position = parseChess("7k/P7/8/8/8/8/8/1N2KN2 w - - 0 1");
  assertThrows(() => play(position, "Nd2"), RuleError, "may be Nbd2 or Nfd2");
  assertThrows(() => play(position, "a8"), RuleError, "no piece to promote");
  assertThrows(() => play(position, "a8=K"), RuleError, "illegal");
  assertThrows(() => play(position, "O-O"), RuleError, "illegal");
  assertThrows(() => play(position, "Bb1c3"), RuleError, "illegal");
  assertThrows(() => play(position, "hello"), RuleError, "not a chess move");
});

Deno.test("playing leaves the old position as it was", () => {
  const start = parseChess(KIWIPETE);
  play(start, "O-O");
  assertEquals(formatFen(start), KIWIPETE);
});

Deno.test("moves are refused where the rules do not define them", () => {
  assertThrows(() => sans("k7/8/8/8/8/8/8/R6K w"), RuleError, "Black is in check");
  assertThrows(
    () => perft(parseChess("kk6/8/8/8/8/8/8/8"), 1),
    RuleError,
    "White has no king and Black has 2 kings",
  );
  assertThrows(() => perft(parseChess("startpos"), 21), LimitError, "0 to 20");
});

Deno.test("pawns on the first and last ranks do no harm", () => {
  assertEquals(sans("P6k/8/8/8/8/8/8/P6K w"), ["a2", "Kg1", "Kg2", "Kh2"]);
});
