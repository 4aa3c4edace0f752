// Deno prints a table for each file that it runs, so with one file a filter leaves no empty ones.
await import("./topics/check.ts");
await import("./topics/jumps.ts");
await import("./topics/perft.ts");
await import("./topics/readers.ts");
await import("./topics/query.ts");
await import("./topics/solve.ts");
