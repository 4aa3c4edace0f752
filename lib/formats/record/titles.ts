const MOST_TITLES = 100;

/** The titles above the first record. Below it, a line without a record must repeat one of them. */
export class Titles {
  readonly known: string[];

  constructor(known: string[] = []) {
    this.known = known;
  }

  add(text: string): void {
    if (this.known.length < MOST_TITLES && !this.has(text)) this.known.push(withoutNumbers(text));
  }

  has(text: string): boolean {
    return this.known.includes(withoutNumbers(text));
  }
}

/** "Puzzle 1" and "Puzzle 2" are the same title. */
function withoutNumbers(text: string): string {
  return text.replace(/\d+/g, "0");
}
