import { WHITE } from "../board/color.ts";
import { FILE_LETTERS } from "../board/coordinates.ts";
import { printable } from "../board/printable.ts";
import type { Scene, SceneSquare } from "./scene.ts";

// Entries of the 256-colour palette, on which both white and black letters can be read.
const BACKGROUNDS = { light: 180, dark: 137, subject: 167, attacker: 68, victim: 68, landing: 71 };
const WHITE_INK = 231, BLACK_INK = 16;

/** Marks are made of characters, so that they are as clear without colour. */
function labelOf({ piece, mark, landings }: SceneSquare): string {
  const letter = piece?.letter ?? "";
  const marked = mark === undefined ? letter : mark === "subject" ? `(${letter})` : `[${letter}]`;
  return marked + landings.join(",") || ".";
}

function centred(text: string, width: number): string {
  return text.padStart((width + text.length) >> 1).padEnd(width);
}

function painted(text: string, { piece, mark, landings, isDark }: SceneSquare): string {
  const background =
    BACKGROUNDS[mark ?? (landings.length > 0 ? "landing" : isDark ? "dark" : "light")];
  const ink = piece?.side === WHITE ? WHITE_INK : BLACK_INK;
  return `\x1b[${piece ? "1;" : ""}38;5;${ink};48;5;${background}m${text}\x1b[0m`;
}

export function drawText(
  { size, squares, sentence }: Scene,
  title: string,
  useColor: boolean,
): string {
  const labels = squares.map(labelOf);
  // Numbers need a space between them, which brackets bring along.
  const width = Math.max(3, ...labels.map((label) => label.length + Number(/\d$/.test(label))));
  const margin = String(size).length;
  const isNumbered = squares.some((square) => square.number !== undefined);
  const lines = title === "" ? [] : [printable(title)];
  for (let row = 0; row < size; row++) {
    const rank = squares.slice(row * size, (row + 1) * size);
    const cells = rank.map((square, file) => {
      const cell = centred(labels[row * size + file], width);
      return useColor ? painted(cell, square) : cell;
    });
    const numbers = isNumbered
      ? `  ${rank.map(({ number }) => (number ?? "").padStart(3)).join("")}`
      : "";
    lines.push(`${String(size - row).padStart(margin)} ${cells.join("")}${numbers}`);
  }
  const letters = [...FILE_LETTERS.slice(0, size)].map((letter) => centred(letter, width));
  lines.push(" ".repeat(margin + 1) + letters.join(""), sentence);
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}
