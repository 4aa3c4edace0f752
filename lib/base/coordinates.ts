export const FILE_LETTERS = "abcdefghijkl";

/** A square's chess name. Files and ranks count from 0, and a1 is bottom left. */
export function coordinateName(file: number, rank: number): string {
  return FILE_LETTERS[file] + (rank + 1);
}

/** The file and rank of a name such as "f5" or "J10", if it lies on a board of this size. */
export function parseCoordinate(
  name: string,
  size: number,
): { file: number; rank: number } | undefined {
  if (!/^[a-l][1-9]\d?$/i.test(name)) return undefined;
  const file = FILE_LETTERS.indexOf(name[0].toLowerCase());
  const rank = Number(name.slice(1)) - 1;
  return file < size && rank < size ? { file, rank } : undefined;
}
