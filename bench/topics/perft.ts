import { Chess } from "chess.js";
import { perft as chessopsPerft } from "chessops/debug";
import { parseChess, parseDraughts, perft } from "../../mod.ts";
import { chessopsPosition, rapidPerft } from "../peers.ts";
import { race } from "../race.ts";
import { KIWIPETE } from "../workloads.ts";

await race("perft 3: chess, Kiwipete", () => perft(parseChess(KIWIPETE), 3), {
  chessops: () => chessopsPerft(chessopsPosition(KIWIPETE), 3),
  "chess.js": () => new Chess(KIWIPETE).perft(3),
});

await race(
  "perft 7: English draughts",
  () => perft(parseDraughts("startpos", { rules: "english" }), 7),
  {
    "rapid-draughts": () => rapidPerft(7),
  },
);
