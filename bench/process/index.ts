// Times the index as whole processes, beside a scan and Scid, and checks the counts.
// Run alone, it repeats a PGN file up to a size: index.ts REAL.pgn MEGABYTES
import { fileURLToPath } from "node:url";
import { figures, measure, type Program, succeeds } from "./measure.ts";

interface Question {
  readonly name: string;
  readonly where: string;
  /** The same search in Scid's Tcl, where Scid has one. */
  readonly scid?: string;
}

const ROUNDS = 3;
// The index of a file under two seconds old makes every query read the file for its checksum.
const SETTLING_MS = 2500;
const CLI = fileURLToPath(new URL("../../cli.ts", import.meta.url));
const KIBITZ = [Deno.execPath(), "run", "--quiet", "-RW", CLI];
const NAJDORF = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6";

const QUESTIONS: Question[] = [
  {
    name: "a rating",
    where: ".WhiteElo >= 2500",
    scid: "sc_filter search $base dbfilter header -filter RESET -welo {2500 4000}",
  },
  {
    name: "a position",
    where: `position("1. ${NAJDORF}")`,
    scid: `foreach move {${NAJDORF}} { sc_move addSan $move }
      sc_search board RESET Exact false 0`,
  },
  {
    name: "an ending",
    where: 'either(material("KRPvKR"))',
    scid: `sc_search material -filter RESET -flip 1 -range {0 999} -length 1 \
      -wq {0 0} -bq {0 0} -wr {1 1} -br {1 1} -wb {0 0} -bb {0 0} -wn {0 0} -bn {0 0} \
      -wm {0 0} -bm {0 0} -wp {1 1} -bp {0 0}`,
  },
  { name: "a double check", where: "double_check" },
];

const megabytes = (...paths: string[]): string =>
  `${(paths.reduce((sum, path) => sum + Deno.statSync(path).size, 0) / 1e6).toFixed(1)} MB`;

/** Repeats `pgn` to about `bytes` in `folder`, and prints the figures for that file. */
export async function compareIndex(pgn: Uint8Array, bytes: number, folder: string): Promise<void> {
  const file = `${folder}/games.pgn`, base = `${folder}/scid`;
  const baseFiles = ["si4", "sg4", "sn4"].map((extension) => `${base}.${extension}`);
  for (let left = Math.max(1, Math.round(bytes / pgn.length)); left > 0; left--) {
    Deno.writeFileSync(file, pgn, { append: true });
    Deno.writeTextFileSync(file, "\n", { append: true });
  }
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));

  const program = (name: string, command: string[]): Program => ({
    command,
    input: "/dev/null",
    output: `${folder}/${name}.out`,
  });
  const tkscid = ["tkscid", "/usr/games/tkscid"].find((path) => succeeds("which", path));
  /** No program where Scid or its search is missing. */
  const scid = (script: string | false | undefined): Program[] => {
    if (!tkscid || !script) return [];
    const path = `${folder}/scid.tcl`;
    Deno.writeTextFileSync(path, `lassign $argv name pgn\n${script}\nsc_base close $base\nexit\n`);
    return [program("scid", [tkscid, path, base, file])];
  };

  const [built, imported] = measure([
    program("index", [...KIBITZ, "index", file]),
    ...scid(`file delete $name.si4 $name.sg4 $name.sn4
      set base [sc_base create $name]
      sc_base import $base $pgn`),
  ], ROUNDS);
  console.log(
    `index, ${megabytes(file)} of PGN: ${figures(built)}, ${megabytes(`${file}.kbi`)} on disk`,
  );
  console.log(
    imported
      ? `  Scid: ${figures(imported)}, ${megabytes(...baseFiles)} on disk`
      : "  Scid: skipped, as it is not installed",
  );

  for (const { name, where, scid: search } of QUESTIONS) {
    const find = [...KIBITZ, "find", "--count", "--where", where, file];
    const programs = [
      { ...program("indexed", find), mayFindNothing: true },
      { ...program("scanned", [...find, "--no-index"]), mayFindNothing: true },
      ...scid(search && `set base [sc_base open $name]\n${search}\nputs [sc_filter count]`),
    ];
    const [indexed, ...others] = measure(programs, ROUNDS);
    const [count, ...counts] = programs.map(({ output }) => Deno.readTextFileSync(output).trim());
    if (!count) throw new Error(`Kibitz gave no count for ${name}`);
    console.log(`${name}, with the index, ${count} games found: ${figures(indexed)}`);
    others.forEach((other, at) => {
      const peer = ["--no-index", "Scid"][at], ratio = other.seconds / indexed.seconds;
      console.log(`  ${peer}: ${figures(other)}, ${ratio.toFixed(2)} times as long`);
      if (counts[at] !== count) throw new Error(`${peer} disagrees: it finds ${counts[at]} games`);
    });
  }
}

if (import.meta.main) {
  const [path, size] = Deno.args;
  if (!(Number(size) > 0)) throw new Error("Usage: index.ts REAL.pgn MEGABYTES");
  const pgn = Deno.readFileSync(path);
  if (pgn.length === 0) throw new Error(`${path} is empty`);
  const folder = Deno.makeTempDirSync({ prefix: "kibitz-bench-" });
  try {
    await compareIndex(pgn, Number(size) * 1e6, folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
