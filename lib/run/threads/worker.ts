// The program of a worker thread. Its first message names the job, and each later one is a batch.
import { QueryError } from "../../base/errors.ts";
import { loadHost } from "../../base/host/host.ts";
import { type Assignment, type Batch, BatchRunner } from "./batch.ts";

const port = self as unknown as Worker;

port.onmessage = async ({ data: { url, spec, hasIndex } }: MessageEvent<Assignment>) => {
  const stored = hasIndex ? await import("../../index/open_index.ts") : undefined;
  const readStored = stored?.storedReader(await loadHost());
  const { job } = await import(url);
  const start = (): Promise<BatchRunner> => BatchRunner.start(job, spec, readStored);
  const runner = await start().catch(async (error) => {
    // Its query has been accepted, so it can only lack a name that is not basic.
    if (!(error instanceof QueryError)) throw error;
    (await import("../../query/names/all_names.ts")).useAllNames();
    return start();
  });
  port.onmessage = ({ data }: MessageEvent<Batch>) => {
    const result = runner.run(data);
    port.postMessage(result, result ? [result.output.buffer] : []);
  };
  port.postMessage(undefined);
};
