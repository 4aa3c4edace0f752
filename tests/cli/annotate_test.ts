import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { engineHost, STOCKFISH } from "../support/engine.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";

const scored = (score, line = "h2h3") =>
  `info score ${score} pv ${line}\nbestmove ${line.slice(0, 4)}`;
const level = () => scored("cp 0");
/** White throws the game away with 1. f3. */
const stern = (position) =>
  position === "startpos" ? scored("cp 20", "e2e4 e7e5 a1a8 g1f3") : scored("cp 300");
const movetext = (pgn) => pgn.replace(/^\[\w.*\n/gm, "").replace(/\s+/g, " ").trim();
const THREE = ["e4", "d4", "c4"].map((move) => `1. ${move} *\n\n`).join("");

async function annotate(text, search, flags = "", overrides = {}) {
  const host = { ...engineHost(search), ...overrides };
  const result = await kibitz(`annotate ${flags} -- mock`, text, host);
  assertEquals(host.running.size, 0);
  return { ...result, heard: host.heard, moves: movetext(result.out) };
}

Deno.test("a blunder gets its NAG and the legal part of the line, which a later run replaces", async () => {
  const first = await annotate("{Hi} 1. f3 $2 {[%eval 9] Odd} (1. d4) *", stern);
  assertEquals(
    first.moves,
    "{[%eval 0.20] Hi} 1. f3 $2 $4 {[%eval -3.00] [%kibitz $4] Odd} (1. e4 e5 {[%kibitz line]}) (1. d4) *",
  );
  assertEquals((await kibitz("table --where blunder better", first.out)).out, "better\n1. e4 e5\n");
  assertEquals((await annotate(first.out, stern)).out, first.out);
  assertEquals(
    (await annotate(first.out, level)).moves,
    "{[%eval 0.00] Hi} 1. f3 $2 {[%eval 0.00] Odd} (1. d4) *",
  );
});

Deno.test("an author's equal NAG, and an engine's line that was added to, are kept", async () => {
  const { out } = await annotate("1. f3?? {} {Two} *", stern);
  assertEquals((await annotate(out, stern)).out, out);
  assertMatch(
    (await annotate(out.replace("1. e4", "1. e4!"), level)).moves,
    /f3 \$4 .* \(1\. e4 \$1 e5/,
  );
});

Deno.test("the conversation follows UCI, and sends no null move or mate", async () => {
  const { heard } = await annotate(
    "1. f3 e5 2. -- Nc6 3. g4 Qh4#",
    level,
    "--depth 3 --option hash=1",
  );
  const fen = "position fen rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 1 2";
  assertEquals(heard, [
    "uci",
    "setoption name hash value 1",
    "isready",
    "setoption name UCI_Chess960 value false",
    "ucinewgame",
    "isready",
    ...[
      ...["", " moves f2f3", " moves f2f3 e7e5"].map((moves) => `position startpos${moves}`),
      ...["", " moves b8c6", " moves b8c6 g2g4"].map((moves) => fen + moves),
    ].flatMap((position) => [position, "go depth 3", "isready"]),
    "quit",
  ]);
});

Deno.test("a row gets the last exact score of the best line, and its best move", async () => {
  const search = () =>
    "info score mate 2 pv a8b8\ninfo multipv 2 score cp 1 pv a8a7\ninfo string score cp 5\n" +
    "info score cp 9 lowerbound pv a8b8\nbestmove a8b8";
  const { out } = await annotate("id,fen\n7,k7/8/8/8/8/8/8/7K b - - 0 1\n", search);
  assertEquals(
    (await kibitz("table .id,.BestMove,mate_score", out)).out.split("\n")[1],
    "7,Kb8,-2",
  );
  assertEquals((await annotate(out, search)).out, out);
});

Deno.test("--variations writes each line as a game", async () => {
  const { out } = await annotate("1. e4 (1. d4 d5) e5 *", level, "--variations");
  assertEquals((await kibitz("table moves,eval", out)).out, "moves,eval\ne4 e5,0\nd4 d5,0\n");
});

Deno.test("what an engine cannot play is refused before one starts", async () => {
  for (
    const [text, cause] of [
      ["8/8/8/8/8/8/8/7K w", "one king a side"],
      ["k7/8/8/8/8/8/8/R6K w", "Black is in check"],
      ["k7/8/8/8/8/8/8/1P5K w", "first or last rank"],
      ["P6k/8/8/8/8/8/8/7K w", "first or last rank"],
      ["k7/8/8/8/8/P7/PPPPPPPP/7K w", "more than 8 pawns"],
    ]
  ) {
    const { status, err, heard } = await annotate(text, level);
    assertEquals([status, heard], [2, []]);
    assertStringIncludes(err, cause);
  }
});

Deno.test("a missing option ends the run, and Chess960 needs its own", async () => {
  assertEquals(
    (await annotate(THREE, level, "--keep-going --option Hush=1")).err,
    'kibitz: <stdin>:1:1: game 1: the engine has no option "Hush"\n',
  );
  const { err } = await annotate(THREE, level, "--rules chess960", engineHost(level, []));
  assertStringIncludes(err, "no option UCI_Chess960");
});

for (
  const [answer, cause] of [
    [3, "exited with status 3"],
    [undefined, "gave no bestmove in 0.5 seconds"],
    ["bestmove e7e5", "no score"],
    ["info depth 1 nodes 5 score cp 6 pv e7e5\nbestmove e7e5", "which is no analysis"],
    [`${scored("cp 1", "e7e5")}\nbestmove e7e5`, "second bestmove for one position"],
    ["info score cp 1 pv e7e5\nbestmove h2h3", "second bestmove for one position"],
    ["info score cp 1\nbestmove (none)", "makes no sense"],
    [scored("cp many"), "makes no sense"],
    ["x".repeat(2 << 20), "more than 1 MiB"],
  ]
) {
  Deno.test(`a broken engine costs one game: ${String(answer).slice(0, 20).trim()}`, async () => {
    const search = (position) => position.includes("d2d4") ? answer : level();
    for (const [flags, games] of [["--jobs 3", 1], ["--keep-going", 2]]) {
      const { status, out, err } = await annotate(THREE, search, `--time-limit 0.5 ${flags}`);
      assertEquals([status, out.match(/\[Event/g).length], [2, games]);
      assertMatch(err, new RegExp(`^kibitz: <stdin>:3:1: game 2: .*${cause}\n$`));
    }
  });
}

Deno.test("games keep their order when a later one is done first", async () => {
  const { promise, resolve } = Promise.withResolvers();
  const search = (position) => {
    if (position.includes("c2c4")) resolve(level());
    return position.includes("e2e4") ? promise : level();
  };
  assertEquals((await annotate(THREE, search, "--jobs 2")).out, (await annotate(THREE, level)).out);
});

Deno.test("endless input is read only a little ahead, and a closed pipe ends the run", async () => {
  let reads = 0;
  const readAsync = (buffer) => {
    assert(++reads < 100);
    return Promise.resolve(new TextEncoder().encodeInto(THREE, buffer).written);
  };
  const write = () => {
    throw Object.assign(new Error(), { code: "EPIPE" });
  };
  const { status } = await annotate("", level, "", { stdin: { readAsync, close() {} }, write });
  assertEquals(status, 0);
});

Deno.test("a signal leaves no engine running", () =>
  inTemporaryFolder(async (cwd) => {
    const { out } = await shell(
      `mkfifo started; echo '1. e4 *' > game.pgn
      deno run -A "${ROOT}cli.ts" annotate game.pgn -- bash -c 'read; echo $$ > started; exec sleep 60' &
      read -t 30 engine <> started || exit; kill -TERM $!; wait $!; echo $?
      for _ in {1..50}; do ps -o stat= -p $engine | grep -qv Z || exit; sleep 0.1; done; echo alive`,
      { cwd },
    );
    assertEquals(out, "143\n");
  }));

Deno.test("a signal is heard behind a full pipe, and ends an engine's child too", () =>
  inTemporaryFolder(async (cwd) => {
    Deno.writeTextFileSync(`${cwd}/games.pgn`, `1. e4 {${"word ".repeat(9000)}} *\n\n`.repeat(40));
    Deno.writeTextFileSync(
      `${cwd}/engine.sh`,
      `sleep 60 & echo $! > child
      while read word _; do case $word in
        uci) echo uciok;; isready) echo readyok;; go) echo "info score cp 1"; echo "bestmove a2a3";;
      esac; done`,
    );
    const { out } = await shell(
      `mkfifo pipe; exec 3<> pipe
      deno run -A "${ROOT}cli.ts" annotate --jobs 1 games.pgn -- bash engine.sh > pipe &
      read -t 30 _ <&3; sleep 1; kill -TERM $!; wait $!; echo $?
      for _ in {1..50}; do ps -o stat= -p $(< child) | grep -qv Z || exit; sleep 0.1; done; echo alive`,
      { cwd },
    );
    assertEquals(out, "143\n");
  }));

Deno.test("the time limit holds under a flood of blank lines", async () => {
  const { out, err } = await shell(
    `echo '1. e4 *' | deno run -A cli.ts annotate --time-limit 0.3 -- \
      bash -c 'read; echo uciok; while read word _ && [ $word != go ]; do echo readyok; done; yes ""'`,
  );
  assertEquals([out, err.includes("gave no bestmove in 0.3 seconds")], ["", true]);
});

Deno.test("neither the engine's own choice nor an only legal move is marked", async () => {
  const search = (position) =>
    position === "startpos" ? scored("cp 20", "f2f3 e7e5") : scored("cp 300");
  assertEquals((await annotate("1. f3 *", search)).moves.includes("$"), false);
  const forced = '[FEN "7k/8/8/8/8/8/r7/K1r5 w - - 0 1"]\n\n1. Kxa2 *';
  assertEquals((await annotate(forced, () => scored("cp 300"))).moves.includes("$"), false);
});

Deno.test("an engine that ignores its limits is told to stop, and loses its book", async () => {
  for (const words of ["info nodes 99999", "info string thinking"]) {
    const host = engineHost(
      () => `info score cp 7 pv a2a3\n${words}`,
      ["OwnBook"],
      "bestmove a2a3",
    );
    const flags = words.includes("nodes") ? "--nodes 1000" : "--time-limit 0.1";
    const { moves } = await annotate("startpos", level, flags, host);
    assertEquals([moves, host.heard[1]], [
      "{[%eval 0.07]} *",
      "setoption name OwnBook value false",
    ]);
  }
});

Deno.test("Stockfish finds a blunder, on any number of engines and again", {
  ignore: STOCKFISH === "",
}, () =>
  inTemporaryFolder(async (cwd) => {
    const scholar = '[Event "a"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n';
    const shuffled =
      '[Variant "Chess960"]\n[FEN "4k3/pppppppp/8/8/8/8/PPPPPPPP/5KR1 w G - 0 1"]\n\n1. O-O *\n\n';
    Deno.writeTextFileSync(`${cwd}/0`, scholar + shuffled + scholar);
    const { out, err } = await shell(
      `run() { deno run -A "${ROOT}cli.ts" annotate --nodes 20000 --jobs $1 $2 -- "$STOCKFISH"; }
      run 1 0 > 1 && run 2 1 > 2 && cmp 1 2 && cat 1`,
      { cwd, env: { STOCKFISH } },
    );
    assertEquals(err, "");
    const ask = async (test, columns) =>
      (await kibitz(["table", "--where", test, columns], out)).out;
    assertMatch(
      await ask("blunder and nag(4)", "move, mate_score, better"),
      /^.*\n(Nf6,1,3\.\.\. (g6|Qe7|Qf6).*\n)\1$/,
    );
    assertEquals(await ask("ply == 1 and eval > 3", "move"), "move\nO-O\n");
  }));
