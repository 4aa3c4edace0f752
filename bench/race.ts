/** One way to do a job. It returns its answer, so that no work can be optimised away. */
export type Contender = () => unknown;

/** Where every answer ends up. */
export let lastAnswer: unknown;

/** Times Kibitz beside others, once all have been seen to give the same answer. */
export async function race(
  group: string,
  kibitz: Contender,
  others: Record<string, Contender>,
): Promise<void> {
  const expected = JSON.stringify(await kibitz());
  for (const [name, contender] of Object.entries({ kibitz, ...others })) {
    const first = contender();
    if (JSON.stringify(await first) !== expected) {
      throw new Error(`${group}: ${name} disagrees with Kibitz`);
    }
    const run = first instanceof Promise
      ? async (): Promise<void> => void (lastAnswer = await contender())
      : (): void => void (lastAnswer = contender());
    // A filter sees only names, so each has its group's topic.
    Deno.bench(`${group.split(":")[0]}: ${name}`, { group, baseline: name === "kibitz" }, run);
  }
}
