import Draughts from "draughts";
import { DraughtsPlayer } from "rapid-draughts";
import { EnglishDraughts, EnglishDraughtsEngineFactory } from "rapid-draughts/english";
import { bitCount } from "../../lib/base/bits.ts";
import {
  type DraughtsPosition,
  type DraughtsRulesName,
  formatFen,
  longestCapture,
  parseDraughts,
} from "../../mod.ts";
import { referenceJumps } from "../../tests/support/reference_jumps.ts";
import { DIAGONAL, FRISIAN, plainFlyingCapture } from "../plain.ts";
import { race } from "../race.ts";
import { draughtsBoard, fullLattice, hasKings, playout, times } from "../workloads.ts";

const capturesOf = (positions: DraughtsPosition[]) => (): number[] =>
  positions.map((position) => longestCapture(position).captures);

const CONTEST = {
  "jumps: 2,000 contest boards": times(2000, draughtsBoard),
  "jumps: a full 12x12 lattice, the worst case for men": [fullLattice(12)],
};
for (const [group, boards] of Object.entries(CONTEST)) {
  await race(group, capturesOf(boards.map((rows) => parseDraughts(rows.join("\n")))), {
    "plain backtracker": () => boards.map((rows) => referenceJumps(rows)),
  });
}

function positionsOfGames(rules: DraughtsRulesName): DraughtsPosition[] {
  return times(80, (random) => playout(random, parseDraughts("startpos", { rules }), 60).positions)
    .flat();
}

const english = positionsOfGames("english").slice(0, 2000);
/** Its bit for each numbered square, found by asking where it draws a lone piece. */
const rapidBits: number[] = [];
for (let bit = 1; bit < 2 ** 32; bit *= 2) {
  const { board } = EnglishDraughts.setup({ board: { light: bit, dark: 0, king: 0 } });
  rapidBits[1 + (board.findIndex(({ piece }) => piece !== undefined) >> 1)] = bit;
}
const rapidData = english.map((position) => {
  const bits = (kind: string): number =>
    position.pieces().filter(({ color, role }) => color === kind || role === kind)
      .reduce((set, { square }) => set | rapidBits[Number(square)], 0) >>>
    0;
  const player = position.turn === "white" ? DraughtsPlayer.LIGHT : DraughtsPlayer.DARK;
  return { player, board: { light: bits("white"), dark: bits("black"), king: bits("king") } };
});
await race("jumps: 2,000 English positions", capturesOf(english), {
  // It offers captures only among all moves, and keeps those, so each run needs a new engine.
  "rapid-draughts": () =>
    rapidData.map((data) =>
      EnglishDraughtsEngineFactory.setup(data).moves.reduce(
        (most, { captures }) => Math.max(most, bitCount(captures)),
        0,
      )
    ),
});

// Men only, since the two libraries disagree about kings.
const international = positionsOfGames("international").filter((position) => !hasKings(position))
  .slice(0, 2000);
const draughtsGames = international.map((position) => new Draughts(formatFen(position)));
await race("jumps: 2,000 International positions", capturesOf(international), {
  draughts: () => draughtsGames.map((game) => game.captures()[0]?.takes.length ?? 0),
});

const squares = Array.from({ length: 50 }, (_, index) => index + 1);
const flying = times(500, (random) => {
  const [king, ...men] = random.shuffled(squares).slice(0, 15);
  return parseDraughts(`W:WK${king}:B${men}`, { rules: "international" });
});
const frisian = parseDraughts("W:WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,47", {
  rules: "frisian",
});
const KINGS: [string, DraughtsPosition[], number[][]][] = [
  ["jumps: 500 flying kings", flying, DIAGONAL],
  ["jumps: a Frisian king with 19 victims", [frisian], FRISIAN],
];
for (const [group, positions, steps] of KINGS) {
  const boards = positions.map((position) => position.toJSON().rows);
  await race(group, capturesOf(positions), {
    "plain backtracker": () => boards.map((rows) => plainFlyingCapture(rows, steps)),
  });
}
