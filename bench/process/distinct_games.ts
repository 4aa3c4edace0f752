// Writes games that all differ, among many players, since repeated ones flatter an index. Each starts
// as a real game does, for up to 24 plies, and goes on at random to that game's length.
// Usage: distinct_games.ts REAL.pgn COUNT > FILE
import { applyMove } from "../../lib/chess/move.ts";
import { listChessMoves, writeSan } from "../../lib/chess/write_move.ts";
import { ChessReplay } from "../../lib/formats/game/replay/chess_replay.ts";
import { LoneGameScanner } from "../../lib/formats/game/scan/lone_game.ts";
import { Options } from "../../lib/base/options.ts";
import { settingsOf } from "../../lib/formats/read_settings.ts";
import { Random } from "../../lib/base/random.ts";

const PLAYERS = 100_000;
const GAMES_AN_EVENT = 200;
const MOST_REAL_PLIES = 24;

const [path, count] = Deno.args;
if (!(Number(count) > 0)) throw new Error("Usage: distinct_games.ts REAL.pgn COUNT");
const random = new Random(1);
const replay = new ChessReplay(settingsOf(new Options({})));
const scanner = new LoneGameScanner("chess", false);
const models = Deno.readTextFileSync(path).split(/^(?=\[Event )/m).map((text) => {
  const game = scanner.scan(new TextEncoder().encode(text));
  replay.load(game);
  return { tags: game.allTags(), start: replay.at(0).clone(), moves: [...replay.allMoves()] };
});

/** Some play far more often than others. */
function playerTags(side: string): [string, string][] {
  const player = random.below(random.below(PLAYERS) + 1);
  const rating = 2700 - Math.round(4 * Math.sqrt(player)) + random.below(60);
  return [[side, `Player ${player},A`], [`${side}Elo`, `${rating}`], [
    `${side}FideId`,
    `${1e6 + player}`,
  ]];
}

function gameText(number: number): string {
  const model = models[random.below(models.length)];
  const event = Math.floor(number / GAMES_AN_EVENT);
  const date = new Date(Date.UTC(2010, 0, event)).toISOString().slice(0, 10).replaceAll("-", ".");
  const own = { Event: `Event ${event}`, Date: date, EventDate: date };
  const tags = new Map([
    ...model.tags,
    ...Object.entries(own),
    ...playerTags("White"),
    ...playerTags("Black"),
  ]);
  const state = model.start.clone();
  const realPlies = random.below(MOST_REAL_PLIES + 1);
  let text = [...tags].map(([name, value]) => `[${name} "${value}"]\n`).join("");
  for (let ply = 0; ply < model.moves.length; ply++) {
    const choices = ply < realPlies ? [model.moves[ply]] : listChessMoves(state);
    if (choices.length === 0) break;
    const move = choices[random.below(choices.length)];
    text += ply % 14 === 0 ? "\n" : " ";
    if (ply % 2 === 0) text += `${ply / 2 + 1}. `;
    text += writeSan(state, move);
    applyMove(state, move);
  }
  return `${text} ${tags.get("Result")}\n`;
}

for (let number = 0; number < Number(count); number++) console.log(gameText(number));
