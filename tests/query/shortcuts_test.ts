// A search skips games by their tags, and plies that cannot pass. That must change no answer.
import { assert, assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { holds } from "../support/property.ts";
import { atomsOf, queries, QUERY_GAMES, queryText, truthByPly } from "../support/queries.ts";

async function run(args, input) {
  const { out, err, status } = await kibitz(args, input);
  assert(status < 2, `${args.join(" ")}: ${err}`);
  return out.split("\n").filter((row) => row !== "");
}

/** For each game, each atom's value at every ply. A column is never pruned, as a test may be. */
async function atomValues(family) {
  const texts = atomsOf(family).map(({ text }) => text);
  const columns = ["index", ...texts.map((text, at) => `${text} as c${at}`)].join(", ");
  const rows = await run(["table", "--json", "--ply", "all", columns], QUERY_GAMES[family]);
  const games = Map.groupBy(rows.map((row) => JSON.parse(row)), ({ index }) => index);
  return [...games.values()].map((plies) =>
    new Map(texts.map((text, at) => [text, plies.map((ply) => ply[`c${at}`] === true)]))
  );
}

async function assertAgrees(query, games, input) {
  const text = queryText(query), where = ["--where", text];
  const byGame = games.map((atoms, game) =>
    truthByPly(query, (atom) => atoms.get(atom))
      .flatMap((passes, ply) => passes ? `${game + 1},${ply}` : [])
  );
  const matches = byGame.flatMap((rows, game) => rows.length > 0 ? String(game + 1) : []);
  assertEquals({
    text,
    count: await run(["find", "--count", "--ply", "all", ...where], input),
    matches: (await run(["table", "--ply", "first", ...where, "index"], input)).slice(1),
    all: (await run(["table", "--ply", "all", ...where, "index, ply"], input)).slice(1),
  }, { text, count: [String(matches.length)], matches, all: byGame.flat() });
}

for (const [family, input] of Object.entries(QUERY_GAMES)) {
  Deno.test(`each ${family} atom is found at the plies where it holds`, async () => {
    const games = await atomValues(family);
    for (const atom of atomsOf(family)) {
      const isMet = games.some((atoms) => atoms.get(atom.text).includes(true));
      assert(isMet || atom.text === "ply < 0", `no game meets ${atom.text}`);
      await assertAgrees(atom, games, input);
    }
  });

  Deno.test(`generated ${family} queries agree with evaluating every ply`, async () => {
    const games = await atomValues(family);
    await holds(120, queries(family), (query) => assertAgrees(query, games, input));
  });
}
