import { parseChess, parseDraughts, renderSheet, renderSvg, renderText } from "../../mod.ts";
import { assert, assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { FIRST, FOOLS_MATE, JUMPS } from "../support/samples.ts";

const sentence = (position) => renderText(position).trimEnd().split("\n").at(-1);

Deno.test("one sentence says what is going on", () => {
  const sentences = {
    [FOOLS_MATE]: "The white king on e1 is checkmated by the queen on h4.",
    "k7/2N5/8/8/8/8/8/R6K":
      "The black king on a8 is in check from the rook on a1 and the knight on c7.",
    "K7/2q5/8/8/8/8/8/7k w": "Stalemate: White is not in check and has no legal move.",
    "startpos": "No king is in check.",
  };
  for (const [text, expected] of Object.entries(sentences)) {
    assertEquals(sentence(parseChess(text)), expected);
  }
  const english = (fen) => sentence(parseDraughts(fen, { rules: "english" }));
  assertEquals(
    english("W:WK22:B18,11"),
    "The white king on 22 takes 2 pieces (18, 11), landing on 15 and 8.",
  );
  assertEquals(english("startpos"), "Black has no capture.");
});

Deno.test("marks are clear without colour, and colour adds nothing else", () => {
  const position = parseDraughts(JUMPS), plain = renderText(position);
  assertStringIncludes(plain, "3  .   .  1,5  .");
  assertStringIncludes(plain, "6  .  [B]  .  [B]  .   B");
  assertEquals(
    renderText(position, { color: true }).replace(/\p{Cc}\[[\d;]*m/gu, "").replace(/ +$/gm, ""),
    plain,
  );
});

Deno.test("a picture has every piece, and defines each one that it uses", () => {
  const svg = renderSvg(parseChess("startpos"));
  const used = [...svg.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id);
  assertEquals([used.length, new Set(used).size], [32, 12]);
  for (const id of used) assertStringIncludes(svg, `<g id="${id}"`);
});

Deno.test("a title stays text", () => {
  const title = '</text><script>&"\x1b[2J\uffff';
  const svg = renderSvg(parseChess(FIRST), { title }),
    text = renderText(parseChess(FIRST), { title });
  assert(!/<script|&(?!#\d+;)|\uffff/.test(svg) && !(svg + text).includes("\x1b"));
  assertStringIncludes(svg, "&#60;script&#62;");
});

Deno.test("the README's pictures are what is drawn today", () => {
  const stored = (name) =>
    Deno.readTextFileSync(new URL(`../../docs/${name}.svg`, import.meta.url));
  assertEquals(renderSvg(parseChess(FIRST)), stored("check"));
  assertEquals(renderSvg(parseDraughts(JUMPS)), stored("jumps"));
});

Deno.test("a plain picture gives nothing away, and says whose move it is", () => {
  for (const draw of [renderText, renderSvg]) {
    const picture = draw(parseChess(FOOLS_MATE), { plain: true });
    assert(!/checkmated|[[(][qK]/.test(picture));
    assertStringIncludes(picture, "White to move");
  }
});

Deno.test("a flipped board has Black at the bottom", () => {
  const lines = renderText(parseChess("startpos"), { flip: true }).replace(/ +/g, "").split("\n");
  assertEquals([lines[0], lines[7], lines[8]], ["1RNBKQBNR", "8rnbkqbnr", "hgfedcba"]);
});

Deno.test("the mover's disc is beside the edge that he plays from, flipped or not", () => {
  const isBelow = (turn, flip) => {
    const svg = renderSvg(parseChess(`4k3/8/8/8/8/8/8/4K3 ${turn} - - 0 1`), { flip });
    return Number(/<circle [^>]*cy="(\d+)"/.exec(svg)[1]) > 400;
  };
  assertEquals([isBelow("w", false), isBelow("b", false)], [true, false]);
  assertEquals([isBelow("w", true), isBelow("b", true)], [false, true]);
});

Deno.test("a sheet has six diagrams a page, and the record's answers or else the solver's", async () => {
  const problem = '[Event "<script>"]\n[FEN "7k/8/7K/8/8/8/8/R7 w - - 0 1"]\n';
  const { out } = await kibitz(
    "show --sheet --answers --caption .Event",
    `${problem}1. Rb1 Kg8 *\n${`${problem}*\n`.repeat(6)}`,
  );
  assertEquals(out.split("<section").slice(1).map((page) => page.split("<figure>").length - 1), [
    6,
    1,
    0,
  ]);
  assert(/<li value="1">[^<]*Rb1 Kg8/.test(out) && /<li value="7">[^<]*Ra8#/.test(out));
  for (
    const page of [
      out,
      renderSheet([{ position: parseChess(FIRST), caption: "<script>", answer: "<script>" }]),
    ]
  ) {
    assert(page.includes("&#60;script") && !page.includes("<script"));
  }
});

Deno.test("each playable square is named, and lies over its piece to take the clicks", () => {
  const cases = [
    [parseChess("8/8/8/8/8/8/1K6/8"), "b2", 64, [100, 600], [600, 100]],
    [parseDraughts("W:W46:B", { rules: "international" }), "46", 50, [0, 900], [900, 0]],
    [parseDraughts("W:Wc1:B", { rules: "russian" }), "c1", 32, [200, 700], [500, 0]],
  ];
  for (const [position, name, count, ...places] of cases) {
    places.forEach(([x, y], flip) => {
      const [below, above] = renderSvg(position, { flip: flip === 1 }).split(
        'pointer-events="all"',
      );
      assertEquals(new Set(above.match(/data-square="\w+"/g)).size, count);
      assertStringIncludes(above, `data-square="${name}" x="${x}" y="${y}"`);
      assert(new RegExp(`<use [^>]* x="${x}" y="${y}"`).test(below) && !above.includes("<use"));
    });
  }
});
