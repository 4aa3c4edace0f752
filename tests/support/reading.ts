import { ParseError, readChess, readDraughts } from "../../mod.ts";

export function bytes(text) {
  return new TextEncoder().encode(text);
}

export function chunked(data, size) {
  const whole = typeof data === "string" ? bytes(data) : data;
  return Array.from(
    { length: Math.ceil(whole.length / size) },
    (_, at) => whole.subarray(at * size, (at + 1) * size),
  );
}

/** Everything that a reader makes of a source, with errors as "index line:column reason". */
async function outcome(read, source, options) {
  const positions = [], errors = [], warnings = [];
  const onError = ({ index, line, column, reason }) =>
    errors.push(`${index ?? "-"} ${line}:${column} ${reason}`);
  const onWarning = (message) => warnings.push(message);
  try {
    for await (const position of read(source, { ...options, onError, onWarning })) {
      positions.push(position);
    }
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    onError(error);
  }
  return { positions, boards: positions.map(String), errors, warnings };
}

export const chessOutcome = (source, options) => outcome(readChess, source, options);
export const draughtsOutcome = (source, options) => outcome(readDraughts, source, options);
