export function sample(name) {
  return Deno.readTextFileSync(new URL(`../samples/${name}`, import.meta.url));
}

export const CHECK = sample("check.txt");
export const JUMPS = sample("jumps.txt");
export const [FIRST, SECOND, EMPTY] = CHECK.split("\n\n").map((board) => `${board.trim()}\n`);
export const VERDICTS = "Game #1: black king is in check.\nGame #2: white king is in check.\n";
export const FOOLS_MATE = "1. f3 e5 2. g4 Qh4# 0-1\n";
export const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

export function boardsOf(text) {
  return text.trim().split("\n\n").map((board) => board.split("\n"));
}
