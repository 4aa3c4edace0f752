// The pieces, drawn in a square of 100 by 100 so that no font is needed.
import { BLACK, WHITE } from "../base/color.ts";
import type { Figure } from "./scene.ts";

function circle(x: number, y: number, radius: number): string {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}

const FOOT = "M25 87v-5q0-6 6-6h38q6 0 6 6v5z";

/** Outlines that are filled, back to front, and the lines drawn over them. */
const drawings = (): Record<Figure, { parts: string[]; lines: string }> => ({
  pawn: {
    parts: [
      "M35 77q9-10 9-28h12q0 18 9 28z",
      circle(50, 32, 12),
      "M39 43h22q4 4 0 8h-22q-4-4 0-8z",
      "M29 87v-5q0-6 6-6h30q6 0 6 6v5z",
    ],
    lines: "",
  },
  knight: {
    parts: [
      "M32 77c0-13 14-18 16-30c-5 4-11 4-15 8c-3 5-9 5-13 1c-3-3-2-7 0-10l15-21l1-12l9 8c22 0 30 26 26 56z",
      FOOT,
    ],
    lines: "M37 34l1-1M52 28c11 6 14 22 13 40",
  },
  bishop: {
    parts: [
      "M35 77q7-6 7-15h16q0 9 7 15z",
      "M50 21c-22 15-20 31-10 39h20c10-8 12-24-10-39z",
      circle(50, 17, 5),
      "M37 59h26q3 3 0 7h-26q-3-4 0-7z",
      FOOT,
    ],
    lines: "M57 35l-9 12",
  },
  rook: {
    parts: ["M33 77l3-37h28l3 37z", "M28 18h10v8h7v-8h10v8h7v-8h10v17l-7 7h-30l-7-7z", FOOT],
    lines: "M38 42h24M36 76h28",
  },
  queen: {
    parts: [
      "M31 77l-14-44l17 20l-1-29l12 26l5-32l5 32l12-26l-1 29l17-20l-14 44z",
      circle(17, 31, 4) + circle(33, 21, 4) + circle(50, 16, 4) + circle(67, 21, 4) +
      circle(83, 31, 4),
      FOOT,
    ],
    lines: "M34 68q16-5 32 0",
  },
  king: {
    parts: [
      "M47 9h6v7h7v6h-7v18h-6v-18h-7v-6h7z",
      "M31 77c-2-10-13-15-13-28c0-15 22-18 32-4c10-14 32-11 32 4c0 13-11 18-13 28z",
      FOOT,
    ],
    lines: "M50 48v14M34 68q16-5 32 0",
  },
  man: { parts: [circle(50, 50, 37)], lines: circle(50, 50, 26) },
  "crowned man": {
    parts: [circle(50, 50, 37)],
    lines: `${circle(50, 50, 30)}M36 62l-4-21l11 9l7-15l7 15l11-9l-4 21z`,
  },
});

export function pieceId(figure: Figure, side: number): string {
  return `kibitz-${side === WHITE ? "white" : "black"}-${figure.replace(" ", "-")}`;
}

export function pieceDefinition(figure: Figure, side: number): string {
  const { parts, lines } = drawings()[figure];
  const [fill, ink] = side === WHITE ? ["#fffdf7", "#222"] : ["#33302e", "#ddd8d0"];
  const details = lines === "" ? "" : `<path d="${lines}" fill="none" stroke="${ink}"/>`;
  return `<g id="${pieceId(figure, side)}" fill="${fill}" stroke="#161616" stroke-width="3" ` +
    `stroke-linejoin="round" stroke-linecap="round">` +
    `${parts.map((part) => `<path d="${part}"/>`).join("")}${details}</g>`;
}

export function allPieceDefinitions(): string[] {
  return (Object.keys(drawings()) as Figure[]).flatMap((figure) =>
    [WHITE, BLACK].map((side) => pieceDefinition(figure, side))
  );
}
