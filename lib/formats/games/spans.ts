/** Stretches of a game's text, each with its line. Offsets count from the game's start. */
export class Spans {
  count = 0;
  #values = new Int32Array(3 * 64);

  add(start: number, end: number, line: number): void {
    const at = 3 * this.count++;
    if (at === this.#values.length) {
      const larger = new Int32Array(2 * at);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[at] = start;
    this.#values[at + 1] = end;
    this.#values[at + 2] = line;
  }

  start(span: number): number {
    return this.#values[3 * span];
  }

  end(span: number): number {
    return this.#values[3 * span + 1];
  }

  line(span: number): number {
    return this.#values[3 * span + 2];
  }
}
