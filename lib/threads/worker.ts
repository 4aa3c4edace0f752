// The program of a worker thread. Its first message names the job, and each later one is a batch.
import { loadHost } from "../host/host.ts";
import type { ReadStored } from "../index/open_index.ts";
import { type Assignment, type Batch, BatchRunner } from "./batch.ts";

const port = self as unknown as Worker;

port.onmessage = async ({ data: { url, spec, hasIndex } }: MessageEvent<Assignment>) => {
  const runner = new BatchRunner(spec.settings);
  await runner.start((await import(url)).job, spec);
  let readStored: ReadStored | undefined;
  if (hasIndex) {
    readStored = (await import("../index/open_index.ts")).storedReader(await loadHost());
  }
  port.onmessage = ({ data }: MessageEvent<Batch>) => {
    const result = runner.run(data, readStored);
    port.postMessage(result, result ? [result.output.buffer] : []);
  };
  port.postMessage(undefined);
};
