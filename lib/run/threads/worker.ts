// The program of a worker thread. Its first message names the job, and each later one is a batch.
import { loadHost } from "../../base/host/host.ts";
import { type Assignment, type Batch, BatchRunner } from "./batch.ts";

const port = self as unknown as Worker;

port.onmessage = async ({ data: { url, spec, hasIndex } }: MessageEvent<Assignment>) => {
  const stored = hasIndex ? await import("../../index/open_index.ts") : undefined;
  const readStored = stored?.storedReader(await loadHost());
  const runner = await BatchRunner.start((await import(url)).job, spec, readStored);
  port.onmessage = ({ data }: MessageEvent<Batch>) => {
    const result = runner.run(data);
    port.postMessage(result, result ? [result.output.buffer] : []);
  };
  port.postMessage(undefined);
};
