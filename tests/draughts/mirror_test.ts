import { mirrorDraughts } from "../../lib/draughts/mirror.ts";
import { packState, unpackState } from "../../lib/formats/notation/packed_state.ts";
import { assertEquals } from "../support/assert.ts";

Deno.test("a mirrored Frisian position gives a king's run of moves to the other side", () => {
  const state = unpackState({ rules: "frisian", fen: "W:WK28,45:B1:+0+328" });
  assertEquals(packState(mirrorDraughts(state, state.clone())).fen, "B:W50:B6,K23:+323+0");
});
