import type { Point } from "./scene.ts";

export const SQUARE = 100;

interface Vector {
  readonly x: number;
  readonly y: number;
}

const HEAD_LENGTH = 26;
const HEAD_HALF_WIDTH = 14;

export function centreOf({ file, rank }: Point, size: number): Vector {
  return { x: (file + 0.5) * SQUARE, y: (size - rank - 0.5) * SQUARE };
}

/** The point at a distance from `from` toward `to`, and then to the right of that line. */
function toward(from: Vector, to: Vector, ahead: number, right: number = 0): Vector {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const x = (to.x - from.x) / length;
  const y = (to.y - from.y) / length;
  return { x: from.x + x * ahead - y * right, y: from.y + y * ahead + x * right };
}

function text({ x, y }: Vector): string {
  return `${Math.round(x)} ${Math.round(y)}`;
}

/**
 * A jump bends to its right, which leaves the victim in view and keeps a way back apart from the
 * way out. Each arrow has a pale edge, so that at a crossing the later one is seen to pass over.
 */
export function arrow(from: Vector, to: Vector, isJump: boolean, color: string): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bend = toward(from, to, length / 2, isJump ? 62 : 0);
  const clearance = isJump ? 27 : Math.min(34, length / 4);
  const start = toward(from, bend, clearance);
  const tip = toward(to, bend, clearance);
  const neck = toward(tip, to, -HEAD_LENGTH);
  const corners = [HEAD_HALF_WIDTH, -HEAD_HALF_WIDTH].map((side) =>
    text(toward(tip, to, -HEAD_LENGTH, side))
  );
  const shaft = isJump
    ? `M${text(start)}Q${text(bend)} ${text(neck)}`
    : `M${text(start)}L${text(neck)}`;
  const head = `M${text(tip)}L${corners.join("L")}z`;
  return [["#fff", 6], [color, 0]].map(([paint, edge]) =>
    `<path d="${shaft}" fill="none" stroke="${paint}" stroke-width="${8 + Number(edge)}"/>` +
    `<path d="${head}" fill="${paint}" stroke="${paint}" stroke-width="${edge}"/>`
  ).join("");
}
