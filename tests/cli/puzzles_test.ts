import { Chess } from "chess.js";
import { parsePgn, startingPosition } from "chessops/pgn";
import { formatPgn, puzzles } from "../../mod.ts";
import { assert, assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { engineHost, STOCKFISH } from "../support/engine.ts";
import { shell } from "../support/process.ts";
import { game, rows } from "../support/tagged.ts";

const START = new Chess().fen();

/** A position's pieces and side to move, after some moves in UCI's notation. */
function boardAfter(fen, moves = "") {
  const peer = new Chess(fen);
  for (const move of moves.split(" ").filter(Boolean)) peer.move(move);
  return { peer, key: peer.fen().split(" ").slice(0, 2).join(" ") };
}

/** Answers from a table of each position's lines, by the moves that lead there. Any other position is level. */
function tableHost(table, options = ["MultiPV"], start = START) {
  const known = new Map(
    Object.entries(table).map(([moves, lines]) => [boardAfter(start, moves).key, lines]),
  );
  return engineHost((position, go) => {
    const among = go.split("searchmoves ")[1]?.split(" ");
    const [base, moves] = position.split(" moves ");
    const { peer, key } = boardAfter(base === "startpos" ? START : base.slice(4), moves);
    const level = peer.moves({ verbose: true }).slice(0, 2).map(({ lan }) => `cp 0 pv ${lan}`);
    const lines = (known.get(key) ?? level).filter((line) =>
      among?.includes(line.split(" ")[3]) ?? true
    );
    if (lines.length === 0) lines.push(`cp 0 pv ${among[0]}`);
    const best = lines[0].split(" ")[3];
    const infos = lines.map((line, at) => `info multipv ${at + 1} score ${line}`);
    return [...infos, `bestmove ${best}`].join("\n");
  }, options);
}

async function made(text, host, flags = []) {
  const { out, err } = await kibitz(["puzzles", ...flags, "--", "mock"], text, host);
  assertEquals(err, "");
  return rows(out, "moves, .Played, .Missed");
}

const HUNG = game({ White: "Ann", Black: "Bob" }, "1. e4 e5 2. Nf3 Qh4 3. d3 *");
const BEFORE = "e2e4 e7e5 g1f3";
const AFTER = `${BEFORE} d8h4`;
const WINS = { [AFTER]: ["cp 800 pv f3h4 f8e7", "cp 50 pv b1c3"] };

Deno.test("a chance with one good move is a puzzle, by MultiPV or by searchmoves", async () => {
  const want = [["Nxh4", "d3", "true"]];
  assertEquals(await made(HUNG + HUNG, tableHost(WINS)), want);
  assertEquals(await made(HUNG, tableHost(WINS, [])), want);
  assertEquals(await made(HUNG, tableHost(WINS), ["--player", "ann"]), want);
  assertEquals(await made(HUNG, tableHost(WINS), ["--player", "bob"]), []);
  assertEquals(await made(HUNG, tableHost(WINS), ["--where", "ply != 4"]), []);
});

Deno.test("the mere taking of a loose piece is left out, unless it was missed or is asked for", async () => {
  const taken = HUNG.replace("d3", "Nxh4");
  assertEquals(await made(taken, tableHost(WINS)), []);
  assertEquals(await made(taken, tableHost(WINS), ["--keep-loose"]), [["Nxh4", "Nxh4", "false"]]);
});

const FORK = "r3k3/7p/8/1N6/8/8/7P/4K3 w - - 0 30";
const FORKS = { "": ["cp 400 pv b5c7 e8d7", "cp -200 pv h2h3"], b5c7: ["cp -400 pv e8d7 c7a8"] };

async function sheetOf(text, table, start) {
  const { out } = await kibitz("puzzles -- mock", text, tableHost(table, ["MultiPV"], start));
  return { made: out, page: (await kibitz("show --sheet --answers", out)).out };
}

Deno.test("an answer goes on until the gain is on the board, and says what it is", async () => {
  const table = { ...FORKS, "b5c7 e8d7 c7a8": ["cp -400 pv d7c6 h2h4"] };
  const { made, page } = await sheetOf(`${FORK}\n`, table, FORK);
  assertStringIncludes(
    page,
    "30. Nc7+. One way of several: 30... Kd7 31. Nxa8. White wins a rook.",
  );
  assertStringIncludes(page, "White to win");
  assertEquals(await rows(made, ".Themes, .Goal, result"), [["fork", "win", "1-0"]]);
});

Deno.test("a puzzle that only saves the game is to hold, and has no result", async () => {
  const table = { "": ["cp 0 pv h2h4 e8d7", "cp -500 pv h2h3"] };
  const text = game({ FEN: FORK.replace("r3k3", "r2k4").replace(" w ", " b ") }, "30... Ke8 *");
  const scored = text.replace("30... Ke8", "{[%eval -6]} 30... Ke8 {[%eval 0]}");
  const { made, page } = await sheetOf(scored, table, FORK);
  assertStringIncludes(page, "White to hold");
  assertStringIncludes(page, "31. h4. White holds.");
  assertEquals(await rows(made, "winner, .Missed"), [[null, null]]);
});

Deno.test("a puzzle has its own result, and keeps its game's under other tags", async () => {
  const text = game({ Result: "1-0", Termination: "Time forfeit" }, "1. f3 e5 2. g4 Nc6 1-0");
  const table = { "f2f3 e7e5 g2g4": ["mate 1 pv d8h4", "cp 0 pv b8c6"] };
  const { made } = await sheetOf(text, table);
  assertEquals(await rows(made, "result, termination, .GameResult, .GameTermination, .Themes"), [
    ["0-1", "checkmate", "1-0", "Time forfeit", "mate mateIn1"],
  ]);
});

Deno.test("the engine hears nothing of the game before a puzzle", async () => {
  const host = tableHost(WINS);
  await made(HUNG, host);
  const firsts = host.heard.map((line) => / moves (\w+)/.exec(line)?.[1]).filter(Boolean);
  assertEquals([...new Set(firsts)], ["f3h4"]);
});

Deno.test("an engine that sends one line for MultiPV, or illegal moves, is an error", async () => {
  const fault = async (answer) => {
    const host = engineHost(() => answer, ["MultiPV"]);
    const { status, err } = await kibitz("puzzles -- mock", HUNG, host);
    assertEquals(status, 2);
    return err;
  };
  assertStringIncludes(await fault("info score cp 0 pv e2e4\nbestmove e2e4"), "sends one line");
  const illegal = "info multipv 1 score cp 0 pv a1h8\ninfo multipv 2 score cp 0 pv a1h7";
  assertStringIncludes(await fault(`${illegal}\nbestmove a1h8`), "illegal");
});

Deno.test("a sheet of Lichess's puzzles starts after the first move, with no flags", async () => {
  const text = Deno.readTextFileSync(new URL("../samples/puzzles.csv", import.meta.url));
  const answers = async (...flags) =>
    (await kibitz(["show", "--sheet", "--answers", ...flags], text)).out.match(
      /(?<=\d">).*(?=<\/li)/g,
    );
  assertEquals(await answers(), ["2. Rb8#", "1... Rc1#"]);
  assertEquals(await answers("--where", ".Rating > 600"), ["1... Rc1#"]);
  assertEquals(await answers("--where", 'turn == "white"'), ["2. Rb8#"]);
  assertEquals(await rows(text, "plies"), [0, 0]);
});

Deno.test("a draughts puzzle wins something, comes once, and keeps its move number", async () => {
  const tags = { GameType: "20", FEN: "W:W26,31,32,43:B9,17,19,38" };
  const { out } = await kibitz("puzzles", game(tags, "41. 26-21 17x28 42. 43x3 *"));
  assertStringIncludes(out, "41. 26-21 17x28 42. 43x3");
  assertEquals(await rows(out, "move_number, winner, .Difficulty"), [[42, "white", "1"]]);
  const behind = { ...tags, FEN: "W:W26,31,32,43:B1,5,6,9,15,16,17,19,25,38" };
  assertEquals((await kibitz("puzzles", game(behind, "*"))).out, "");
});

Deno.test("a draughts answer tells a king that is captured from one that is crowned", async () => {
  const outcomes = {
    "W:WKd8,a7,b4,c3,h2:BKh4,Kg1": "White wins a king for a man.",
    "W:Wa7,b6,a5,c5:Bb8,e5,Kg3": "White breaks through to a king.",
    "W:WKh8,f6,h6,h4:Bc5,Ka1,Kc1": "White wins a king, and crowns.",
  };
  for (const [FEN, outcome] of Object.entries(outcomes)) {
    const { out } = await kibitz("puzzles", game({ GameType: "25", FEN }, "*"));
    assertStringIncludes(out, `{${outcome}}`);
  }
});

Deno.test("the line goes on while each move is the only one", async () => {
  const table = { ...WINS, [`${AFTER} f3h4 f8e7`]: ["cp 800 pv h4f5 g7g6", "cp 90 pv h4f3"] };
  assertEquals((await made(HUNG, tableHost(table)))[0][0], "Nxh4 Be7 Nf5");
});

Deno.test("a second good move, a side that was winning and a plain recapture teach nothing", async () => {
  assertEquals(await made(HUNG, tableHost({ [AFTER]: [WINS[AFTER][0], "cp 500 pv b1c3"] })), []);
  assertEquals(await made(HUNG, tableHost({ ...WINS, [BEFORE]: ["cp -400 pv b8c6"] })), []);
  const taken = { "e2e4 e7e5 d1h5 b8c6 h5e5": ["cp 800 pv c6e5 d2d4", "cp -100 pv f8e7"] };
  assertEquals(await made("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ *", tableHost(taken)), []);
});

Deno.test("a recapture is plain only if one piece can take back, and does", async () => {
  const keysAfter = async (moves, line, key) => {
    const host = tableHost({ [line]: [`cp 800 pv ${key}`, "cp -100 pv a7a6"] });
    return (await made(`${moves} *`, host)).map(([solution]) => solution);
  };
  const single = ["1. e4 e5 2. Nf3 Nc6 3. Nxe5", "e2e4 e7e5 g1f3 b8c6 f3e5"];
  assertEquals(await keysAfter(...single, "c6e5"), []);
  assertEquals(await keysAfter(...single, "d8e7"), ["Qe7"]);
  const double = ["1. e4 e5 2. Bb5 Nc6 3. Bxc6", "e2e4 e7e5 f1b5 b8c6 b5c6"];
  assertEquals(await keysAfter(...double, "d7c6"), ["dxc6"]);
  assertEquals(
    await keysAfter("1. e4 e5 2. Qh5 Nc6 3. Qg5 a6", "e2e4 e7e5 d1h5 b8c6 h5g5", "d8g5"),
    [
      "Qxg5",
    ],
  );
});

Deno.test("a key that is still there a move later makes no second puzzle, but another does", async () => {
  const text = "1. e4 e5 2. Nf3 Qh4 3. d3 h6 4. h3 *";
  const keysWith = async (later) => {
    const table = { ...WINS, [`${AFTER} d2d3 h7h6`]: [`cp 800 pv ${later}`, "cp 50 pv b1c3"] };
    return (await made(text, tableHost(table))).map(([solution]) => solution);
  };
  assertEquals(await keysWith("f3h4"), ["Nxh4"]);
  assertEquals(await keysWith("c1g5"), ["Nxh4", "Bg5"]);
});

Deno.test("any mate in one is an answer", async () => {
  const fen = "6k1/5ppp/8/7r/7r/8/5PP1/RR4K1 w - - 0 1";
  const table = { "": ["mate 1 pv a1a8", "mate 1 pv b1b8", "cp 0 pv g2g3"] };
  const twoMates = game({ FEN: "7k/5ppp/8/7r/7r/8/5PP1/RR4K1 b - - 0 1" }, "1... Kg8 2. Rb8# *");
  assertStringIncludes(
    (await sheetOf(`${fen}\n`, table, fen)).page,
    "1. Ra8# or Rb8#. White mates.",
  );
  assertEquals(await made(twoMates, tableHost(table, ["MultiPV"], fen)), [[
    "Ra8#",
    "Rb8#",
    "false",
  ]]);
});

Deno.test("stored scores spare the first pass", async () => {
  const host = tableHost(WINS);
  await made(
    "{[%eval 0]} 1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Nf3 {[%eval 0]} Qh4 {[%eval 8]} *",
    host,
  );
  const asked = host.heard.filter((line) => line.startsWith("position fen"));
  const { key } = boardAfter(START, AFTER);
  assert(asked.length > 0 && asked.every((line) => line.includes(key)), asked.join());
});

Deno.test("an engine that can give only one move is refused", async () => {
  const host = engineHost(() => "info score cp 0 pv e2e4\nbestmove e2e4");
  const { status, err } = await kibitz("puzzles --keep-going -- mock", HUNG + HUNG, host);
  assertEquals([status, err.split("\n").length], [2, 2]);
  assertStringIncludes(err, "MultiPV");
});

Deno.test("the module gives the command's puzzles", async () => {
  const trees = await Array.fromAsync(puzzles(HUNG, tableHost(WINS).spawn(), { player: "ann" }));
  const { out } = await kibitz("puzzles -- mock", HUNG, tableHost(WINS));
  assertEquals(trees.map((tree) => formatPgn(tree)), [out]);
});

Deno.test("Stockfish's puzzles are the same on any number of engines, and load elsewhere", {
  ignore: STOCKFISH === "",
}, async () => {
  const run = (jobs) =>
    shell(
      `deno run -A cli.ts puzzles --nodes 20000 --jobs ${jobs} tests/samples/{open,club}.pgn -- "$STOCKFISH"`,
      {
        env: { STOCKFISH },
      },
    );
  const { out } = await run(1);
  assertEquals((await run(2)).out, out);
  assertStringIncludes(out, '[Played "d3"]\n[Missed "true"]');
  for (const text of out.split(/(?=\[Event)/)) {
    const peer = new Chess();
    peer.loadPgn(text);
    assertEquals(peer.history().length % 2, 1);
    assert(startingPosition(parsePgn(text)[0].headers).isOk);
  }
});
