// The program of a worker thread. Its first message names the job, and each later one is a batch.
import type { Spec } from "../jobs/job.ts";
import { type Batch, BatchRunner } from "./batch.ts";

export interface Assignment {
  readonly url: string;
  readonly spec: Spec;
}

const port = self as unknown as Worker;

port.onmessage = async ({ data: { url, spec } }: MessageEvent<Assignment>) => {
  const runner = new BatchRunner(spec.settings);
  await runner.start((await import(url)).job, spec);
  port.onmessage = ({ data }: MessageEvent<Batch>) => {
    const result = runner.run(data);
    port.postMessage(result, result ? [result.output.buffer] : []);
  };
  port.postMessage(undefined);
};
