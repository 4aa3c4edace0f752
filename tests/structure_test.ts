import { readdirSync } from "node:fs";
import { posix } from "node:path";
import manifest from "../deno.json" with { type: "json" };
import * as kibitz from "../mod.ts";
import { assert, assertEquals } from "./support/assert.ts";
import { kibitz as command } from "./support/cli.ts";
import { ROOT } from "./support/process.ts";

Deno.test("the exported names are these", () => {
  assertEquals(
    Object.keys(kibitz).join(" "),
    "ChessGameStream ChessPosition ChessPositionStream DRAUGHTS_RULES DraughtsGameStream " +
      "DraughtsPosition DraughtsPositionStream LimitError ParseError QueryError RuleError " +
      "annotate attackers buildIndex compileQuery detectCheck detectStatus divide findCombination findWin formatFen" +
      " formatPdn formatPgn gameTree generateTests judge legalMoves longestCapture merge outcome " +
      "parseChess parseChessGame parseDraughts parseDraughtsGame " +
      "parseFen parseMove perft pins play positionKey puzzles readChess readChessGames " +
      "readDraughts readDraughtsGames renderChart renderSheet renderSvg renderText solveEndgame table tally validateInput walk",
  );
  const types = [...Deno.readTextFileSync(`${ROOT}mod.ts`).matchAll(/export type \{([^}]*)/g)];
  assertEquals(
    types.flatMap(([, names]) => names.match(/\w+/g)).sort().join(" "),
    "AnnotateOptions Branch Capture Check ChessMove ChessOptions ChessRole ChessRulesName ChessStatus Color " +
      "ColumnOptions Combination ContestTest DraughtsMove DraughtsOptions DraughtsRole " +
      "DraughtsRules DraughtsRulesName Endgame EndgameVerdict Engine EveryMoveOption FenOptions ForcedWin Game GameTree GenerateOptions " +
      "JudgeOptions Judgement Location MergeOptions MoveOf MoveRequest NoteKind Notes Outcome Piece Pin " +
      "Position PositionJson ProblemName PuzzlesOptions Query QueryOptions QueryValue Refutation RenderOptions " +
      "SceneOptions SelectOptions SheetItem SolveOptions Source StreamOptions TableOptions TextOptions TreeMove TreeStep " +
      "Variation Verdict Violation WriteOptions",
  );
});

Deno.test("--version agrees with deno.json", async () => {
  assertEquals((await command("--version")).out, `kibitz ${manifest.version}\n`);
});

/** A folder imports only from itself and from the rows above its own. */
const LAYERS = [
  ["base"],
  ["chess", "draughts"],
  ["solve"],
  ["formats"],
  ["query"],
  ["index"],
  ["render"],
  ["contest", "engines"],
  ["run"],
  ["api", "cli"],
];
const layerOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));

Deno.test("imports point one way, and only the hosts know their runtime", () => {
  const paths = readdirSync(`${ROOT}lib`, { recursive: true }).filter((path) =>
    path.endsWith(".ts")
  );
  assert(paths.length > 0);
  for (const path of paths) {
    const source = Deno.readTextFileSync(`${ROOT}lib/${path}`).replace(
      /^\s*(?:\/?\*|\/\/).*/gm,
      "",
    );
    const [folder] = path.split("/");
    const isHost = path.startsWith("base/host/");
    for (const [, specifier] of source.matchAll(/(?:\bfrom |\bimport[ (]\s*)"([^"]+)"[;),]/g)) {
      const target = specifier.startsWith("node:")
        ? "base"
        : posix.join(posix.dirname(path), specifier).split("/")[0];
      assert(!specifier.startsWith("node:") || isHost || folder === "cli", `${path} needs Node`);
      assert(/^(?:\.|node:)/.test(specifier), `${path} downloads ${specifier}`);
      assert(layerOf(target) >= 0, `${path} imports from an unknown folder`);
      assert(
        target === folder || layerOf(target) < layerOf(folder),
        `${path} imports ${specifier}`,
      );
    }
    assert(isHost || !/\bDeno\b/.test(source), `${path} names Deno`);
    const mayWait = isHost || layerOf(folder) >= layerOf("engines");
    assert(mayWait || !/\basync\b/.test(source), `${path} is async`);
  }
});

Deno.test("within every folder, no import leads back to its own file or subfolder", () => {
  const imports = new Map();
  for (const path of readdirSync(`${ROOT}lib`, { recursive: true })) {
    if (!path.endsWith(".ts")) continue;
    const source = Deno.readTextFileSync(`${ROOT}lib/${path}`);
    for (const [, specifier] of source.matchAll(/^(?:import|export|\}).* from "(\.[^"]+)";/gm)) {
      const ends = [path, posix.join(posix.dirname(path), specifier)].map((end) => end.split("/"));
      const fork = ends[0].findIndex((name, at) => name !== ends[1][at]);
      const [from, to] = ends.map((end) => end.slice(0, fork + 1).join("/"));
      imports.set(from, [...imports.get(from) ?? [], to]);
    }
  }
  const cleared = new Set();
  const visit = (entry, trail) => {
    assert(!trail.includes(entry), [...trail.slice(trail.indexOf(entry)), entry].join(" -> "));
    if (cleared.has(entry)) return;
    for (const next of imports.get(entry) ?? []) visit(next, [...trail, entry]);
    cleared.add(entry);
  };
  assert(imports.size > 100);
  for (const entry of imports.keys()) visit(entry, []);
});
