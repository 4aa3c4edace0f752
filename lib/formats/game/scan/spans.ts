const WIDTH = 4;

/** Stretches of a game's text, each with its line and a kind. Offsets count from the game's start. */
export class Spans {
  count = 0;
  #values = new Int32Array(WIDTH * 64);

  add(start: number, end: number, line: number, kind: number): void {
    const at = WIDTH * this.count++;
    if (at === this.#values.length) this.#grow();
    const values = this.#values;
    values[at] = start;
    values[at + 1] = end;
    values[at + 2] = line;
    values[at + 3] = kind;
  }

  #grow(): void {
    const larger = new Int32Array(2 * this.#values.length);
    larger.set(this.#values);
    this.#values = larger;
  }

  start(span: number): number {
    return this.#values[WIDTH * span];
  }

  end(span: number): number {
    return this.#values[WIDTH * span + 1];
  }

  line(span: number): number {
    return this.#values[WIDTH * span + 2];
  }

  kind(span: number): number {
    return this.#values[WIDTH * span + 3];
  }

  /** A copy, for the rare change that is not at the end. */
  list(): [start: number, end: number, line: number, kind: number][] {
    return Array.from(
      { length: this.count },
      (_, span) => [this.start(span), this.end(span), this.line(span), this.kind(span)],
    );
  }

  /** The first span that starts at an offset or later, or else `count`. */
  firstFrom(offset: number): number {
    let low = 0;
    let high = this.count;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.start(middle) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
