import type { Kits } from "../record/format.ts";
import { chessKit } from "./chess_kit.ts";
import { draughtsKit } from "./draughts_kit.ts";

export const ALL_KITS: Kits = { chess: chessKit, draughts: draughtsKit };
