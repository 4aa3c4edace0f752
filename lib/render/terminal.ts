import { WHITE } from "../base/color.ts";
import { printable } from "../base/printable.ts";
import { edgeLabels, type Scene, type SceneSquare, turnWords } from "./scene.ts";

// Entries of the 256-colour palette, on which both white and black letters can be read.
const BACKGROUNDS = { light: 180, dark: 137, subject: 167, attacker: 68, victim: 68, landing: 71 };
const LAST_MOVE = { light: 149, dark: 106 };
const WHITE_INK = 231;
const BLACK_INK = 16;

/** Marks are made of characters, so that they are as clear without colour. */
function labelOf({ piece, mark, landings }: SceneSquare): string {
  const letter = piece?.letter ?? "";
  const marked = mark === undefined ? letter : mark === "subject" ? `(${letter})` : `[${letter}]`;
  return marked + landings.join(",") || ".";
}

function centred(text: string, width: number): string {
  return text.padStart((width + text.length) >> 1).padEnd(width);
}

function painted(text: string, square: SceneSquare): string {
  const { piece, mark, landings, isDark, isOfLastMove } = square;
  const bare = (isOfLastMove ? LAST_MOVE : BACKGROUNDS)[isDark ? "dark" : "light"];
  const role = mark ?? (landings.length > 0 ? "landing" : undefined);
  const background = role ? BACKGROUNDS[role] : bare;
  const ink = piece?.side === WHITE ? WHITE_INK : BLACK_INK;
  return `\x1b[${piece ? "1;" : ""}38;5;${ink};48;5;${background}m${text}\x1b[0m`;
}

export function drawText(scene: Scene, title: string, useColor: boolean): string {
  const { size, squares, sentence } = scene;
  const { files, ranks } = edgeLabels(scene);
  const labels = squares.map(labelOf);
  // Numbers need a space between them, which brackets bring along.
  const width = Math.max(3, ...labels.map((label) => label.length + Number(/\d$/.test(label))));
  const margin = String(size).length;
  const lines = [printable(title)];
  for (let row = 0; row < size; row++) {
    const rank = squares.slice(row * size, (row + 1) * size);
    const cells = rank.map((square, file) => {
      const cell = centred(labels[row * size + file], width);
      return useColor ? painted(cell, square) : cell;
    }).join("");
    lines.push(
      ranks.length > 0
        ? `${ranks[row].padStart(margin)} ${cells}`
        : `${cells}  ${rank.map(({ number }) => (number ?? "").padStart(3)).join("")}`,
    );
  }
  lines.push(" ".repeat(margin + 1) + files.map((letter) => centred(letter, width)).join(""));
  lines.push(turnWords(scene), sentence);
  return lines.filter((line) => line.trim() !== "").map((line) => `${line.trimEnd()}\n`).join("");
}
