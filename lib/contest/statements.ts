// What each problem's statement promises about its input.
import { BLACK, playerName, WHITE } from "../base/color.ts";
import { coordinateName } from "../base/coordinates.ts";
import { describeKings, hasOneKingEach, sidesInCheck } from "../chess/check.ts";
import { chessStateOf } from "./board.ts";

export const MOST_MEN = 12;

export type OnViolation = (violation: string, line: number, column?: number) => void;

export interface Statement {
  readonly symbols: string;
  /** If false, the input is exactly one board. */
  readonly hasClosingBoard: boolean;
  /** Judges a well-formed board whose first row is on `line`. */
  judge(rows: readonly string[], line: number, report: OnViolation): void;
}

export const CHECK_STATEMENT: Statement = {
  symbols: ".PNBRQKpnbrqk",
  hasClosingBoard: true,
  judge(rows, line, report) {
    const state = chessStateOf(rows.join("\n"));
    if (!hasOneKingEach(state)) {
      report(`each side has one king, but here ${describeKings(state)}`, line);
    }
    if (sidesInCheck(state) === 3) report("both kings are in check", line);
  },
};

export const JUMPS_STATEMENT: Statement = {
  symbols: ".WB",
  hasClosingBoard: false,
  judge(rows, line, report) {
    for (const side of [WHITE, BLACK]) {
      const men = rows.join("").split("WB"[side]).length - 1;
      if (men > MOST_MEN) {
        report(`${playerName(side)} has ${men} men, and may have ${MOST_MEN}`, line);
      }
    }
    rows.forEach((row, down) => {
      for (let file = down % 2; file < 8; file += 2) {
        if (row[file] === ".") continue;
        const name = coordinateName(file, 7 - down);
        report(`the man on ${name} is on a light square`, line + down, file + 1);
      }
    });
  },
};
