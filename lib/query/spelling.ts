/** The Damerau-Levenshtein distance (optimal string alignment): swapping neighbours is one edit. */
function distance(one: string, other: string): number {
  const rows = [Array.from({ length: other.length + 1 }, (_, at) => at)];
  for (let down = 1; down <= one.length; down++) {
    const above = rows[down - 1];
    const row = [down];
    rows.push(row);
    for (let at = 1; at <= other.length; at++) {
      const isSwap = down > 1 && at > 1 && one[down - 1] === other[at - 2] &&
        one[down - 2] === other[at - 1];
      row[at] = Math.min(
        above[at] + 1,
        row[at - 1] + 1,
        above[at - 1] + Number(one[down - 1] !== other[at - 1]),
        isSwap ? rows[down - 2][at - 2] + 1 : Infinity,
      );
    }
  }
  return rows[one.length][other.length];
}

/** The known word that was most likely meant, if any is near. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  const wanted = word.toLowerCase().slice(0, 40);
  const most = Math.max(1, Math.floor(wanted.length / 4));
  let nearest: string | undefined;
  let least = most;
  for (const candidate of known) {
    const [shorter, longer] = [wanted, candidate].sort((one, other) => one.length - other.length);
    const isPart = shorter.length > 3 && 2 * shorter.length >= longer.length - 1 &&
      (longer.startsWith(shorter) || longer.endsWith(shorter));
    const edits = Math.min(distance(wanted, candidate), isPart ? most : Infinity);
    if (edits < least || (edits === least && nearest === undefined)) {
      [nearest, least] = [candidate, edits];
    }
  }
  return nearest;
}
