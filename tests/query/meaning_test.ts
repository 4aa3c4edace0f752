// Dates, numbers and results mean what people mean by them, and no miss is silent.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { fc, holds } from "../support/property.ts";
import { game } from "../support/tagged.ts";

const each = (name, ...values) =>
  values.map((value) => game({ Event: "e", [name]: value })).join("");

async function kept(input, test, ...flags) {
  const { out, err } = await kibitz(["table", "index", "--where", test, ...flags], input);
  return { numbers: out.split("\n").slice(1, -1).map(Number), err };
}

const DATES = each(
  "Date",
  "2019.12.31",
  "2020.02.??",
  "2020-11-15T10:30:00Z",
  "2020.??.??",
  "2021/7/5",
  "????.??.??",
  "19??.??.??",
  "25.12.2020",
);
const DAY_FIRST = each("Date", "13.04.2020", "04/13/2020", "12.04.2019", "31/12/2020");
const TIMES = each(
  "Date",
  ...["12:30 AM", "1:30 AM", "12:30 PM", "1:30:15 PM"].map((time) => `4/13/2020 ${time}`),
);
const RATINGS = each("Elo", "950", "1500?", "2100", "?", "-", "");
const MOVES = ["1. d4 d5 2. Nf3 Nf6 3. Nbd2 *", "1. Nf3 e6 2. g3 e5 3. Bg2 e4 4. O-O exf3 *"].map((
  moves,
) => game({ Event: "e" }, moves)).join("");

for (
  const [input, test, numbers] of [
    [DATES, '.Date in "2020".."2021"', [2, 3, 4, 5, 8]],
    [DAY_FIRST, 'date == "2020-04-13"', [1, 2]],
    [DAY_FIRST, '.Date > "2020-04"', [4]],
    [DAY_FIRST, '.Date in "2020-04-12".."2020-12-04"', [1, 2]],
    [DAY_FIRST, 'date ~ "-"', [1, 2, 4]],
    [TIMES, '.Date == "2020-04-13 00:30"', [1]],
    [TIMES, '.Date == "2020-04-13 01:30"', [2]],
    [TIMES, '.Date == "2020-04-13 12:30"', [3]],
    [TIMES, '.Date == "2020-04-13 13:30"', [4]],
    [DATES, ".Date <= 2020", [1, 2, 3, 4, 7, 8]],
    [DATES, "2020 < .Date", [5]],
    [DATES, ".Date != 2020", [1, 5, 6, 7]],
    [DATES, '.Date <= "2020/02/29"', [1, 2, 7]],
    [DATES, '.Date == "2020.11"', [3]],
    [DATES, '.Date > "2020-11-15 10:29"', [3, 5, 8]],
    [DATES, '.Date == "????.??.??"', [6]],
    [DATES, '.Date != "????.??.??"', [1, 2, 3, 4, 5, 7, 8]],
    [DATES, 'date >= "2020.03"', [3, 5, 8]],
    [DATES, "year == 2020", [2, 3, 4, 8]],
    [DATES, ".Date <= .Date", [1, 3, 5, 8]],
    [each("Date", "2020.03", "2021"), ".Date == 2020", [1]],
    [each("Price", "2020.03", "2020"), ".Price > 2020", [1]],
    [each("UTCDate", "2020.03.04"), 'date == "2020-03-04"', [1]],
    [RATINGS, '.Elo >= "1000"', [2, 3]],
    [each("Date", "1950."), "year == 1950", [1]],
    [RATINGS, "known(.Elo)", [1, 2, 3]],
    [RATINGS, ".Elo + 0 == 1500", [2]],
    [each("Id", "007", "7"), '.Id == "7"', [2]],
    [each("Id", "9007199254740992", "9007199254740993"), ".Id > 9007199254740992", [2]],
    [each("ECO", "A10", "B20", "?"), '.ECO < "B"', [1]],
    [each("Rated", "true", "False", "0", "1", "yes"), ".Rated", [1, 4, 5]],
    [each("WhiteId", "a"), '.white_id == "a"', [1]],
    [game({ A: "b" }, "1. e4 {[%clk 0:00:00]} *") + game({ A: "b" }), "known(clock)", [1]],
    [
      '{"moves":"e4","winner":"black","p":{"black":{"n":1},"white":{"n":2}}}\n',
      'either(.winner == "white" and .p.white.n == 1)',
      [1],
    ],
    [MOVES, 'played("Nd2")', [1]],
    [MOVES, 'played("Nfd2") or played("Nxd2") or played("Kh1") or played("f3")', []],
    [MOVES, 'played("Ng1f3")', [1, 2]],
    [MOVES, 'played("0-0") and played("e1g1") and after(played("ef3"))', [2]],
  ]
) {
  Deno.test(`${test} keeps ${numbers}, with no warning`, async () =>
    assertEquals(await kept(input, test), { numbers, err: "" }));
}

Deno.test("a date passes just when every day that it may be does", () => {
  const days = Array.from(
    { length: 1096 },
    (_, day) => new Date(Date.UTC(2019, 0, 1 + day)).toISOString().slice(0, 10),
  );
  const partial = fc.tuple(
    fc.constantFrom(...days.filter((day) => /-(?:02|12)-(?:01|2[89]|31)/.test(day))),
    fc.constantFrom(4, 7, 10),
  )
    .map(([day, length]) => day.slice(0, length));
  const signs = { "<": [-1], "<=": [-1, 0], "==": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1] };
  return holds(
    150,
    fc.array(partial, { minLength: 8 }),
    partial,
    fc.constantFrom(...Object.keys(signs)),
    async (dates, wanted, sign) => {
      const place = (day) => day.startsWith(wanted) ? 0 : day < wanted ? -1 : 1;
      const numbers = dates.flatMap((date, at) =>
        days.every((day) => !day.startsWith(date) || signs[sign].includes(place(day)))
          ? [at + 1]
          : []
      );
      const input = each(
        "Date",
        ...dates.map((date) => `${date}-??-??`.slice(0, 10).replaceAll("-", ".")),
      );
      assertEquals(await kept(input, `.Date ${sign} "${wanted}"`), { numbers, err: "" });
    },
  );
});

for (
  const [input, test, words, ...flags] of [
    [
      each("TimeControl", "180+2", "60+1"),
      ".TimeControl >= 180",
      /\.TimeControl .*number.*"180\+2"/,
    ],
    [each("TimeControl", "180+2"), ".TimeControl / 60 > 1", /"180\+2"/],
    [each("Elo", "unrated"), '.Elo in "1000".."3000"', /"unrated"/],
    [game({ A: "2000", B: "unrated" }), ".A < .B", /\.B .*"unrated"/],
    [each("Date", "03/04/2020"), '.Date >= "2020-03-10"', /"03\/04\/2020".*year first/],
    [each("Played", "2020.03.04"), ".Played >= 2020.03", /quotes/],

    [each("Date", "2020.03.04"), '.Date < "June 2025"', /"June 2025"/],
    [each("Date", "2020.03.04"), '.Date >= "06/07/2020"', /year first/],
    [each("Date", "Spring 1950"), "year == 1950", /"Spring 1950"/],

    [each("A", "b"), "eval > 3", /an eval/],
    [each("A", "b"), "clock < 3", /a clock/],
    [game({ A: "b" }, "1. 11-15 1-0"), 'winner == "black"', /rules are not named/],

    [each("Elo", "x", "2", "y"), ".Elo > 1", /"x"/, "--max-count", "1"],
  ]
) {
  Deno.test(`${test} ${flags} warns once`, async () => {
    const { err } = await kept(input, test, ...flags);
    assertMatch(err, /^kibitz: warning: .*\n$/);
    assertMatch(err, words);
  });
}

Deno.test("an eval anywhere in the game is enough to stay quiet", async () => {
  assertEquals(
    (await kept(game({ A: "b" }, "1. e4 {[%eval 1]} e5 *"), "ply == 2 and eval > 3")).err,
    "",
  );
});

Deno.test("1-0 is a win for whoever opens the game", async () => {
  const input = ["21", "23", "31", "23,W,8,8,A0,0", "20"].map((type) =>
    game({ GameType: type }, "1-0")
  ).join("");
  assertEquals(
    (await kibitz("table winner", input)).out,
    "winner\nblack\nblack\nblack\nwhite\nwhite\n",
  );
  assertEquals(
    (await kibitz("tally result", input)).out,
    "result,count,white,draw,black\n1-0,5,2,0,3\n",
  );
  assertEquals((await kept(input, 'either(winner == "white")')).numbers.length, 5);
});

Deno.test("a constant set lies on each record's own board", async () => {
  assertEquals(
    (await kept(
      game({ GameType: "20" }, "*") + game({ GameType: "21" }, "*"),
      'count(file("a")) == 5',
    )).numbers,
    [1],
  );
});

Deno.test("only a close name is suggested", async () => {
  assertMatch((await kept("", "stalmate")).err, /did you mean stalemate/);
  assertMatch(
    (await kept(game({ Annotator: "A" }), "annotator")).err,
    /mean the field \.annotator\?/,
  );
  assertEquals((await kept(game({ A: "b" }), "annotator")).err.includes(".annotator"), false);
});

Deno.test("pool that White opens keeps its winner and moves when it is rewritten", async () => {
  const { out } = await kibitz(
    "convert --to pdn",
    game({ GameType: "23,W,8,8,A0,0" }, "1. c3-d4 1-0"),
  );
  assertEquals((await kibitz("table winner,move", out)).out, "winner,move\nwhite,22-18\n");
});
