import { shortened } from "../../board/printable.ts";
import { ALL_READERS } from "../../formats/all_readers.ts";
import type { RecordInfo } from "../../formats/reading.ts";
import { chessScene } from "../../render/chess_scene.ts";
import { draughtsScene } from "../../render/draughts_scene.ts";
import type { Scene } from "../../render/scene.ts";
import { drawSvg } from "../../render/svg.ts";
import { drawText } from "../../render/terminal.ts";
import { positionLabel } from "../answers.ts";
import { Failure, SUCCESS, UsageFailure } from "../failure.ts";
import { COLOR_CHOICES } from "../flags.ts";
import { readPositions } from "../positions.ts";
import type { Run } from "../run.ts";

const LONGEST_TAG = 60;

/** "White - Black, Event", as far as a game's tags tell. */
function gameTitle({ game }: RecordInfo): string {
  const tags = game?.tags() ?? {};
  const known = (...names: string[]): string[] =>
    names.map((name) => shortened(tags[name]?.trim() ?? "", LONGEST_TAG)).filter((value) =>
      /[^?]/.test(value)
    );
  return [known("White", "Black").join(" - "), ...known("Event")].filter((part) => part !== "")
    .join(", ");
}

function fullTitle(run: Run, record: RecordInfo): string {
  const label = positionLabel(record, run.args.has("every-move"));
  return gameTitle(record) === "" ? label : `${label}: ${gameTitle(record)}`;
}

function readScenes(run: Run, draw: (scene: Scene, record: RecordInfo) => void): void {
  readPositions(run, {
    readers: ALL_READERS,
    chess: (state, record) => draw(chessScene(state), record),
    draughts: (state, record) => draw(draughtsScene(state), record),
  });
}

function toTerminal(run: Run): void {
  const when = run.args.choice("color", COLOR_CHOICES) ?? "auto";
  const useColor = when === "auto"
    ? run.host.isTerminal("stdout") && !run.host.noColor
    : when === "always";
  let gap = "";
  readScenes(run, (scene, record) => {
    run.output.text(gap + drawText(scene, fullTitle(run, record), useColor));
    gap = "\n";
  });
}

function toFolder(run: Run, folder: string): void {
  const padded = (number: number): string => String(number).padStart(4, "0");
  readScenes(run, (scene, record) => {
    const ply = record.game && run.args.has("every-move") ? `-${padded(record.game.ply)}` : "";
    const title = ply === "" ? gameTitle(record) : fullTitle(run, record);
    run.createFile(folder, `${padded(record.index)}${ply}.svg`, drawSvg(scene, title));
  });
}

function toOnePicture(run: Run): void {
  let isDrawn = false;
  readScenes(run, (scene, record) => {
    if (isDrawn) {
      throw new Failure(
        `${run.place(record.line, 1)}: a second position needs a file of its own; add --out DIR`,
      );
    }
    run.output.text(drawSvg(scene, gameTitle(record)));
    isDrawn = true;
  });
}

export function run(run: Run): number {
  const folder = run.args.text("out");
  if (folder !== undefined && !run.args.has("svg")) throw new UsageFailure("--out goes with --svg");
  if (folder !== undefined) toFolder(run, folder);
  else if (run.args.has("svg")) toOnePicture(run);
  else toTerminal(run);
  return SUCCESS;
}
