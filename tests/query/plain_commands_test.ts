// Lichess's comments take a fast path, which a word in any comment turns off.
import { assertEquals } from "../support/assert.ts";
import { fc, holds } from "../support/property.ts";
import { game, rows } from "../support/tagged.ts";

const MOVES = ["Nf3", "Nf6", "Ng1", "Ng8"];
const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
const fraction = fc.oneof(fc.constant(""), digits(7).map((text) => `.${text}`));
const clock = fc.tuple(digits(1), digits(2), digits(2), fraction)
  .map(([hours, minutes, seconds, rest]) => `[%clk ${hours}:${minutes}:${seconds}${rest}]`);
const sign = fc.constantFrom("", "-");
const score = fc.oneof(
  fc.tuple(sign, digits(3), fraction).map((parts) => `[%eval ${parts.join("")}]`),
  fc.tuple(sign, digits(2)).map((parts) => `[%eval #${parts.join("")}]`),
);
const comment = fc.array(fc.oneof(clock, score), { maxLength: 3 }).map((all) => all.join(" "));

function readings(comments, word) {
  const moves = comments.map((text, at) => `${MOVES[at % 4]} { ${text} ${word}}`);
  const text = game({ TimeControl: "36000+2" }, `1. ${moves.join(" ")} *`);
  return rows(text, "clock, spent, eval, mate_score", ["--ply", "all"]);
}

Deno.test("clocks and scores are the same beside a word as alone", () =>
  holds(150, fc.array(comment, { minLength: 1, maxLength: 6 }), async (comments) => {
    assertEquals(await readings(comments, ""), await readings(comments, "hm"));
  }));
