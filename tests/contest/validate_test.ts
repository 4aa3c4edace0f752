import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { CHECK, FIRST, JUMPS } from "../support/samples.ts";

Deno.test("the statements' samples are valid", async () => {
  assertEquals((await kibitz("validate check", CHECK)).status, 0);
  assertEquals((await kibitz("validate jumps --kattis", JUMPS)).status, 42);
  assertEquals((await kibitz("validate jumps --kattis", CHECK)).status, 43);
});

const VIOLATIONS = [
  ["check", CHECK.replace("\n", "\r\n"), "1:9: .*CR LF"],
  ["check", `\ufeff${CHECK}`, "1:1: .*byte-order mark"],
  ["check", CHECK.trimEnd(), "26:9: .*newline"],
  ["check", `${CHECK}\n`, "27:1: .*ends in a blank line"],
  ["check", `\n${CHECK}`, "1:1: .*one too many"],
  ["check", CHECK.replace("\n\n", "\n\n\n"), "10:1: .*one too many"],
  ["check", CHECK.replace("\n\n", "\n"), "9:1: a blank line must"],
  ["check", CHECK.replace("\n\n", "\n \n"), "9:1: .*white space"],
  ["check", CHECK.replace("ppp.pppp\n", ""), "1:1: .*7 rows"],
  ["check", CHECK.replace("ppp.pppp", "ppp.ppp"), "2:8: .*7 characters"],
  ["check", CHECK.replace("ppp.pppp", "ppp\x1bpppp"), '2:4: "\\\\x1b" is not'],
  ["check", FIRST, "8:1: the closing board"],
  ["check", `${CHECK}\n${FIRST}`, "28:1: .*after the closing board"],
  ["check", CHECK.replace("K.......", "K......K"), "1:1: .*White has 2 kings"],
  ["check", CHECK.replace("K.......", "K......r"), "1:1: both kings"],
  ["jumps", "", "1:1: there is no board"],
  ["jumps", `${JUMPS}\n${JUMPS}`, "10:1: .*more than one board"],
  ["jumps", JUMPS.replace("W.......", ".W......"), "8:2: the man on b1"],
  ["jumps", JUMPS.replace("........\n........", ".B.B.B.B\nB.B.B.B."), "1:1: Black has 15 men"],
];

for (const [problem, text, message] of VIOLATIONS) {
  Deno.test(`validate ${problem} reports only ${message}`, async () => {
    const { status, out } = await kibitz(`validate ${problem}`, text);
    assertEquals(status, 1);
    assertMatch(out, new RegExp(`^<stdin>:${message}.*\\n$`));
  });
}

Deno.test("every violation is listed", async () => {
  assertEquals(
    (await kibitz("validate jumps", JUMPS.replaceAll("\n", "\r\n"))).out.match(/\n/g).length,
    8,
  );
});
