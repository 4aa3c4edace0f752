// Times each command as a whole process beside a peer, and checks that their answers agree.
// An argument names a real PGN file, which is repeated in place of random games.
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { CLOSING_BOARD } from "../../lib/formats/notation/diagram_symbols.ts";
import { formatFen, readChessGames } from "../../mod.ts";
import { chessBoard, chessGames, draughtsBoard, KIWIPETE, pgnOf, times } from "../workloads.ts";
import { compareIndex } from "./index.ts";
import { figures, measure, type Program, succeeds } from "./measure.ts";

interface Job {
  readonly name: string;
  readonly permissions?: string[];
  readonly args: string[];
  input(): string;
  readonly peerName: string;
  /** Missing where the peer is not installed. */
  readonly peer?: string[];
  /** What must be equal in both outputs. By default, all of them. */
  digest?(output: string): unknown;
  /** Whether to time the same input with CRLF, through a pipe and with --json too. */
  readonly hasForms?: boolean;
}

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const folder = Deno.makeTempDirSync({ prefix: "kibitz-bench-" });
const [INPUT, OURS, THEIRS, CPP] = ["input", "ours", "theirs", "contest"].map((name) =>
  `${folder}/${name}`
);
const DENO_RUN = [Deno.execPath(), "run", "--quiet"], CLI = here("../../cli.ts");
const JS_PEER = [...DENO_RUN, here("peer.ts")];
const TALLY = ["tally", "--where", "mate", "piece", "--jobs"];

const OF_MOVES = ["tally", "--player", "", "--every-move", "--where", "mine"];
const hasCpp = succeeds("g++", "-O2", "-o", CPP, here("contest.cpp"));
const pgnExtract = ["pgn-extract", "/usr/games/pgn-extract"].find((path) =>
  succeeds(path, "--version")
);
const games = chessGames(1500);
const grids = (boards: string[][]): string =>
  boards.map((rows) => `${rows.join("\n")}\n\n`).join("").repeat(20);

const pgn = Deno.args[0] ? `${Deno.readTextFileSync(Deno.args[0])}\n` : pgnOf(games);
const pgnTimes = (bytes: number): string =>
  pgn.repeat(Math.max(1, Math.round(bytes / Buffer.byteLength(pgn))));
// The searches are for the first game's White, and for its position after two moves.
const [{ tags: { White: player }, positions }] = await Array.fromAsync(readChessGames(pgn));
const opening = formatFen(positions[4]);

function mining(name: string, args: string[], flags: string[]): Job {
  return {
    name: `${name}, 80 MB of PGN`,
    args,
    input: () => pgnTimes(80e6),
    peerName: "pgn-extract",
    peer: pgnExtract ? [pgnExtract, "--quiet", ...flags] : undefined,
    digest: (output) => output.match(/^\[Event .*/gm)?.join(),
  };
}

const JOBS: Job[] = [
  {
    name: "check, 4 million boards",
    args: ["check"],
    input: () => grids(times(200_000, chessBoard)) + CLOSING_BOARD,
    peerName: "contest C++",
    peer: hasCpp ? [CPP, "check"] : undefined,
    hasForms: true,
  },
  {
    name: "jumps, 4 million boards",
    args: ["jumps"],
    input: () => grids(times(200_000, draughtsBoard)),
    peerName: "contest C++",
    peer: hasCpp ? [CPP, "jumps"] : undefined,
    hasForms: true,
  },
  {
    name: "check, 1 million FENs",
    args: ["check"],
    input: () =>
      games.flatMap(({ positions }) => positions).slice(0, 100_000).map((position) =>
        `${formatFen(position)}\n`
      ).join("").repeat(10),
    peerName: "chessops",
    peer: [...JS_PEER, "fen"],
    hasForms: true,
  },
  mining("find --mate", ["find", "--mate"], ["--checkmate"]),
  mining("find a player", ["find", "--where", `.White ~ ${JSON.stringify(player)}`], [
    `-Tw${player}`,
  ]),
  mining("find a position", ["find", "--where", `position("${opening}")`], [`-Tf${opening}`]),
  mining("convert, stripped", ["convert", "--to", "pgn", "--strip", "all"], ["-C", "-N", "-V"]),
  {
    name: "a training set, 20 MB of PGN",
    args: ["table", "--ply", "all", "fen, after(uci), result"],
    input: () => pgnTimes(20e6),
    peerName: "pgn-extract",
    peer: pgnExtract ? [pgnExtract, "--quiet", "-Wepd"] : undefined,
    digest: (output) => output.match(/^(?:\w+\/){7}\w+/gm)?.join(),
  },
  {
    name: "a tally of moves, 20 MB of PGN",
    args: [...OF_MOVES, "phase, sum(blunder), avg(spent)"],
    input: () => pgnTimes(20e6),
    peerName: "the same rows, only counted",
    peer: [...DENO_RUN, CLI, ...OF_MOVES, "phase"],
    digest: (output) => output.match(/^\w+|(?:,\w+){5}$/gm)?.join(),
  },
  {
    name: "tally on two threads, 400 MB of PGN",
    permissions: ["--allow-read"],
    args: [...TALLY, "2"],
    input: () => pgnTimes(400e6),
    peerName: "one thread",
    peer: [...DENO_RUN, CLI, ...TALLY, "1"],
  },
  {
    name: "chess perft 5, Kiwipete",
    args: ["perft", "5"],
    input: () => KIWIPETE,
    peerName: "chessops",
    peer: [...JS_PEER, "chess", "5", KIWIPETE],
  },
  {
    name: "English perft 10",
    args: ["perft", "10", "--rules", "english"],
    input: () => "startpos",
    peerName: "rapid-draughts",
    peer: [...JS_PEER, "english", "10"],
  },
];

/** The same command on the input as it often really comes, and with JSON for an answer. */
function formsOf(ours: Program, text: string): Record<string, Program> {
  const other = { ...ours, output: `${folder}/other` }, crlf = `${folder}/crlf`;
  Deno.writeTextFileSync(crlf, text.replaceAll("\n", "\r\n"));
  return {
    "with CRLF": { ...other, input: crlf },
    "through a pipe": { ...other, command: ["sh", "-c", 'cat | "$@"', "sh", ...ours.command] },
    "with --json": { ...other, command: [...ours.command, "--json"] },
  };
}

function compare(job: Job): void {
  const text = job.input();
  Deno.writeTextFileSync(INPUT, text);
  const ours = {
    command: [...DENO_RUN, ...job.permissions ?? [], CLI, ...job.args],
    input: INPUT,
    output: OURS,
  };
  const others = {
    ...job.peer && { [job.peerName]: { command: job.peer, input: INPUT, output: THEIRS } },
    ...job.hasForms && formsOf(ours, text),
  };
  const [kibitz, ...rest] = measure([ours, ...Object.values(others)]);
  console.log(`${job.name}: ${figures(kibitz)}`);
  Object.keys(others).forEach((name, at) => {
    console.log(
      `  ${name}: ${figures(rest[at])}, ${
        (rest[at].seconds / kibitz.seconds).toFixed(2)
      } times as long`,
    );
  });
  if (!job.peer) {
    return console.log(`  ${job.peerName}: skipped, as it is not installed or did not build`);
  }
  const [one, other] = [OURS, THEIRS].map((path) =>
    (job.digest ?? String)(Deno.readTextFileSync(path))
  );
  if (!one || one !== other) throw new Error(`${job.peerName} disagrees with Kibitz`);
}

try {
  const sample = {
    command: [...DENO_RUN, CLI, "check"],
    input: here("../../tests/samples/check.txt"),
    output: OURS,
  };
  console.log(`check, the statement's sample: ${figures(measure([sample])[0])}`);
  JOBS.forEach(compare);
  // Random games have words for ratings, and the index is asked for a number.
  const rated = pgn.replace(/WhiteElo of game (\d+)/g, (_, game) => `${1200 + Number(game)}`);
  await compareIndex(Buffer.from(rated), 80e6, folder);
} finally {
  Deno.removeSync(folder, { recursive: true });
}
