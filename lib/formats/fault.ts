/** Bad input at a byte offset. Parsers throw these, and `Reading` adds the line and column. */
export class Fault extends Error {
  readonly offset: number;

  constructor(reason: string, offset: number) {
    super(reason);
    this.offset = offset;
  }
}
