/** Runs a generator that asks questions to its end, with answers that may take a while. */
export async function drive<Question, Answer, Result>(
  questions: Generator<Question, Result, Answer>,
  answer: (question: Question) => Promise<Answer>,
): Promise<Result> {
  let step = questions.next();
  while (!step.done) step = questions.next(await answer(step.value));
  return step.value;
}
