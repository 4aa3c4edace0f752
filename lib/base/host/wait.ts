// Ways to wait that can be cut short.

const BREATH_MS = 50;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A promise's value, or nothing if it has not come in time. */
export function within<Value>(
  milliseconds: number,
  promise: Promise<Value>,
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), Math.max(0, milliseconds));
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function untilAborted<Value>(
  promise: Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  if (signal === undefined) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Makes a pause for a loop whose reads are always ready. Without it, no timer or signal is heard. */
export function breather(): () => Promise<void> {
  let lastBreath = Date.now();
  return async () => {
    if (Date.now() - lastBreath < BREATH_MS) return;
    await sleep(0);
    lastBreath = Date.now();
  };
}
