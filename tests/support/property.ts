import * as fc from "fast-check";

export { fc };

/** Checks a property on the same cases every time. */
export function holds(runs, ...arbitrariesAndCheck) {
  return fc.assert(fc.asyncProperty(...arbitrariesAndCheck), { seed: 1, numRuns: runs });
}

/** Rows of a square board. A symbol that is listed more often is drawn more often. */
export function boards(size, symbols) {
  return fc.noBias(
    fc.array(fc.constantFrom(...symbols), { minLength: size * size, maxLength: size * size }),
  )
    .map((squares) => squares.join("").match(new RegExp(`.{${size}}`, "g")));
}
