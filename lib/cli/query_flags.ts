// The flags that say which records and positions a command's queries look at.
import { ParseError } from "../base/errors.ts";
import { MAX_QUERY_LENGTH } from "../base/limits.ts";
import { printable } from "../base/printable.ts";
import { openAnyReader } from "../decode/all_readers.ts";
import { Decoder } from "../decode/decoder.ts";
import type { QuerySpec } from "../jobs/queries.ts";
import { addToBook, type Book, newBook } from "../query/book.ts";
import type { InputRecord } from "../record/record.ts";
import { type Diagnostic, Topics, wordsOf } from "../record/diagnostic.ts";
import { textOf } from "../text/bytes.ts";
import { Transcoder } from "../text/encoding.ts";
import { Failure } from "./failure.ts";
import { InputFile } from "./input_file.ts";
import type { Run } from "./run.ts";
import { settingsOf } from "./settings.ts";

function readBookFile(run: Run, book: Book, path: string): void {
  const file = new InputFile(run.host, path), topics = new Topics();
  const report = (diagnostic: Diagnostic): void => {
    const place = `${printable(file.name)}:${diagnostic.line}`;
    if (diagnostic.isError) {
      throw new Failure(`${place}:${diagnostic.column}: ${wordsOf(diagnostic)}`);
    }
    if (topics.isNew(diagnostic)) run.say(`${place}: warning: ${wordsOf(diagnostic)}`);
  };
  const task = { answer: (record: InputRecord) => addToBook(book, record, file.path) };
  const decoder = new Decoder(openAnyReader, book.settings, task, report);
  try {
    for (let space, length; !decoder.closed && (length = file.read(space = decoder.space())) > 0;) {
      decoder.push(space.subarray(0, length));
    }
    decoder.end();
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    report({ ...error, isError: true });
  } finally {
    file.close();
  }
}

function readBook(run: Run): Book | undefined {
  if (!run.args.has("book")) return undefined;
  const book = newBook(settingsOf(run.args));
  for (const path of run.args.texts("book")) readBookFile(run, book, path);
  return book;
}

/** What `--where`, `--where-file`, `--player` and `--book` ask for. */
export function querySpec(run: Run): QuerySpec {
  const { args, host } = run;
  const fromFiles = args.texts("where-file").map((path) => {
    // Bytes enough to pass the limit on a query's length, in any encoding.
    const buffer = new Uint8Array(4 * MAX_QUERY_LENGTH + 8);
    const file = new InputFile(host, path);
    let length: number;
    try {
      length = file.fill(buffer);
    } finally {
      file.close();
    }
    const bytes = new Transcoder().convert(buffer.subarray(0, length), true);
    return textOf(bytes, 0, bytes.length);
  });
  return {
    tests: [...args.texts("where"), ...fromFiles],
    player: args.text("player"),
    book: readBook(run),
  };
}
