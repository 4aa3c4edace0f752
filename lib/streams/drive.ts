/** Runs a generator that asks questions to its end, with answers that may take a while. */
export async function drive<Question, Answer, Result>(
  asker: Generator<Question, Result, Answer>,
  answer: (question: Question) => Promise<Answer>,
): Promise<Result> {
  let step = asker.next();
  while (!step.done) step = asker.next(await answer(step.value));
  return step.value;
}
