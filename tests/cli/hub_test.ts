// Draughts with an engine that speaks Hub, and puzzles without one.
import { annotate, formatPdn, legalMoves, parseDraughts, play, puzzles } from "../../mod.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { scriptedHost } from "../support/engine.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { game, rows } from "../support/tagged.ts";

const international = (moves, tags = {}) => game({ GameType: 20, ...tags }, moves);
const hubName = ({ from, to, captured }) =>
  captured.length > 0 ? [from, to, ...captured.toReversed()].join("x") : `${from}-${to}`;

function positionOf(line) {
  const [, turn, board, moves] = /pos=(.)(\w+)(?: moves="(.*)")?/.exec(line);
  const side = (man) =>
    [...board].flatMap((letter, at) =>
      letter.toLowerCase() === man ? `${letter === man ? "" : "K"}${at + 1}` : []
    );
  const start = parseDraughts(`${turn}:W${side("w")}:B${side("b")}`, { rules: "international" });
  return (moves?.split(" ") ?? []).reduce(play, start);
}

/** `search` gives a position's score, or all that the engine is to say of it. It plays the last legal move, or `key`. */
function hubHost(search = () => 0.5, key) {
  return scriptedHost(() => {
    let position;
    return (line) => {
      if (line.startsWith("pos ")) position = positionOf(line);
      if (!line.startsWith("go")) {
        return {
          hub:
            'param name=variant values="normal frisian"\nparam name=book\nparam name=tt-size\nwait',
          init: "ready",
          ping: "pong",
        }[line];
      }
      const score = search(position);
      const names = legalMoves(position).map(hubName);
      const move = names.includes(key) ? key : names.at(-1);
      return typeof score === "number"
        ? `info score=${score} pv="${move}"\ndone move=${move}`
        : score;
    };
  });
}

async function run(words, text, host = hubHost()) {
  const result = await kibitz(`${words} -- mock`, text, host);
  assertEquals(host.running.size, 0);
  return { ...result, heard: host.heard };
}

Deno.test("the conversation follows Hub, and sends only the moves that could repeat", async () => {
  const text = international("1. 35-30 1-7 2. 46-41 *", { FEN: "W:WK46,35:BK1" });
  const { heard } = await run("annotate --nodes 9 --option tt-size=16", text);
  const position = (man, moves = "") =>
    `pos pos=${man === 35 ? "W" : "B"}B${"e".repeat(man - 2)}w${"e".repeat(45 - man)}Weeee${moves}`;
  assertEquals(heard, [
    "hub",
    "set-param name=variant value=normal",
    "set-param name=book value=false",
    "set-param name=tt-size value=16",
    "init",
    "new-game",
    "ping",
    ...[
      position(35),
      position(30),
      position(30, ' moves="1-7"'),
      position(30, ' moves="1-7 46-41"'),
    ]
      .flatMap((line) => [line, "level nodes=9", "go analyze", "ping"]),
    "quit",
  ]);
});

Deno.test("a Frisian king's moves are sent although the other side has moved a man since", async () => {
  const tags = { GameType: 40, FEN: "W:WK46,50:B1,2" };
  const { heard } = await run("annotate", game(tags, "1. 46-41 1-6 2. 41-47 2-7 *"));
  assertMatch(heard.findLast((line) => line.startsWith("pos ")), / moves="46-41 1-6 41-47 2-7"$/);
});

Deno.test("scores are White's, a win has its length, and a finished position is not sent", async () => {
  const text = international("1. 26-21 17x28 2. 43x3 *", { FEN: "W:W26,31,32,43:B9,17,19,38" });
  const scores = [0.3, -99.98, 99.99];
  const { out } = await run("annotate", text, hubHost(() => scores.shift()));
  assertEquals(await rows(out, "eval, mate_score", ["--ply", "all"]), [[0.3, null], [null, 1], [
    null,
    1,
  ], [null, null]]);
});

Deno.test("a win's distance in plies becomes the winner's moves", async () => {
  for (
    const [score, want] of [
      [99.97, [null, 2]],
      [99.96, [null, 2]],
      [99.79, [null, 11]],
      [-99.94, [null, -3]],
      [89.94, [null, 3]],
      [79.5, [79.5, null]],
    ]
  ) {
    const { out } = await run("annotate", international("1. 32-28 *"), hubHost(() => score));
    assertEquals((await rows(out, "eval, mate_score", ["--ply", "all"]))[0], want, String(score));
  }
});

Deno.test("a blunder gets its NAG and line, in the module too", async () => {
  const text = international("1. 31-26 *");
  const search = ({ turn }) => turn === "white" ? 0 : 2;
  const { out } = await run("annotate", text, hubHost(search));
  assertEquals(await rows(out, "blunder, nag(4), better"), [[true, true, "1. 35-30"]]);
  const [tree] = await Array.fromAsync(annotate(text, hubHost(search).spawn()));
  assertEquals(formatPdn(tree), out);
});

Deno.test("each rule set gets an engine of its own, and one that it lacks is refused", async () => {
  const text = [20, 40, 25, 20].map((GameType) => game({ GameType }, "*")).join("");
  const { status, err, heard, out } = await run("annotate --keep-going", text);
  assertEquals([status, out.match(/%eval/g).length], [2, 3]);
  assertMatch(err, /^kibitz: .*game 3: the engine does not play russian draughts\n$/);
  assertEquals(heard.flatMap((line) => line.split("variant value=")[1] ?? []), [
    "normal",
    "frisian",
    "normal",
  ]);
});

for (
  const [answer, cause] of [
    ['error message="bad position"\ninfo score=0\ndone move=20-25', "bad position"],
    ["info score=0\ndone move=20-25\ndone move=20-25", "second done"],
    ["info score=many\ndone move=20-25", "makes no sense"],
    ["done move=20-25", "no score"],
    ["info depth=1", "gave no done"],
  ]
) {
  Deno.test(`a broken Hub engine costs one game: ${cause}`, async () => {
    const host = hubHost((position) => position.pieceAt(26) ? answer : 0);
    const text = ["32-28", "31-26", "33-29"].map((move) => international(`1. ${move} *`)).join("");
    const { status, out, err } = await run("annotate --keep-going --time-limit 0.2", text, host);
    assertEquals([status, out.match(/GameType/g).length], [2, 2]);
    assertMatch(err, new RegExp(`^kibitz: .*game 2: .*${cause}.*\n$`));
  });
}

Deno.test("an engine is started in its folder", () =>
  inTemporaryFolder(async (cwd) => {
    Deno.mkdirSync(`${cwd}/home`);
    Deno.writeTextFileSync(`${cwd}/home/engine`, "#!/bin/sh\ncat words >&2", { mode: 0o755 });
    Deno.writeTextFileSync(`${cwd}/home/words`, "at home");
    const { err } = await shell(
      `echo startpos | deno run -A "${ROOT}cli.ts" annotate --rules international --engine-dir home -- ./engine`,
      { cwd },
    );
    assertStringIncludes(err, "at home");

    const start = (flag) =>
      shell(
        `echo startpos | deno run ${flag} "${ROOT}cli.ts" annotate --rules international --engine-dir home -- ./engine`,
        { cwd },
      );
    const [advice] = /--allow-run=\S+/.exec((await start("")).err);
    assertStringIncludes((await start(advice)).err, "at home");
  }));

const SHOT = { White: "Ann", FEN: "W:W26,31,32,43:B9,17,19,38" };
const SHOTS = international("1. 31-27 *", SHOT).repeat(2);

Deno.test("draughts puzzles need no engine", async () => {
  const { out } = await kibitz("puzzles", SHOTS);
  assertEquals(await rows(out, ".White, .Played, .Missed, moves"), [[
    "Ann",
    "31-27",
    "true",
    "26-21 17x28 43x3",
  ]]);
  assertEquals((await Array.fromAsync(puzzles(SHOTS))).map(formatPdn), [out]);
  const found = await kibitz("puzzles", international("1. 26-21 17x28 2. 43x3 *", SHOT));
  assertEquals(await rows(found.out, ".Missed"), ["false"]);
  assertStringIncludes((await kibitz("puzzles", "1. e4 *")).err, "need a UCI engine");
  assertStringIncludes((await kibitz("puzzles --nodes 9", SHOTS)).err, "goes with an engine");
});

Deno.test("an engine keeps the shots that it confirms", async () => {
  const sure = hubHost(({ turn }) => turn === "white" ? 5 : 0, "26-21");
  assertEquals((await run("puzzles", SHOTS, sure)).out, (await kibitz("puzzles", SHOTS)).out);
  assertEquals((await run("puzzles", SHOTS, hubHost(() => 0, "26-21"))).out, "");
});
