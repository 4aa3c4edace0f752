/** How a solution fared. */
export type Verdict = "accepted" | "wrong answer" | "time limit" | "crash" | "output limit";

/** What came of one run. */
export interface Attempt {
  readonly output: string;
  readonly errors: string;
  readonly fault: { readonly verdict: Verdict; readonly cause: string } | undefined;
}

/** A step of judging. It yields inputs for the solution, and its caller passes in how each run went. */
export type Asking<Result> = Generator<string, Result, Attempt>;
