// The types of the module's options, which follow from their rows in base/option_table.ts.
import type { ParseError } from "../base/errors.ts";
import type { DraughtsRulesName } from "../draughts/rule_sets.ts";
import type { ChessRulesName } from "../formats/game/replay/chess_variants.ts";
import type { Source } from "../run/source.ts";
import type * as tables from "../base/option_table.ts";

/** The type of each kind of option. A choice has the type of its row's choices. */
interface ValueTypes {
  switch: boolean;
  whole: number;
  seconds: number;
  text: string;
  texts: string | readonly string[];
  choice: never;
  ply: number | "all" | "first" | "last";
  rules: ChessRulesName | DraughtsRulesName | "american" | "checkers";
  source: Source;
  pairs: Readonly<Record<string, string | number | boolean>>;
  signal: AbortSignal;
  "warning callback": (message: string, line: number) => void;
  "error callback": (error: ParseError) => void;
}

type ValueOf<Row> = Row extends { choices: readonly (infer Choice)[] } ? Choice
  : Row extends { kind: infer Kind extends tables.OptionKind } ? ValueTypes[Kind]
  : never;

type ObjectOf<Table> = Table extends readonly [infer Only] ? ObjectOf<Only>
  : Table extends readonly [infer First, ...infer Rest] ? ObjectOf<First> & ObjectOf<Rest>
  : {
    readonly [Name in keyof Table as Table[Name] extends { only: "flag" } ? never : Name]?: ValueOf<
      Table[Name]
    >;
  };

/**
 * The module's options of one table. It takes a name, since `deno doc --lint` refuses a public type
 * that mentions the table itself.
 *
 * @internal
 */
export type OptionsOf<Name extends keyof typeof tables> = ObjectOf<typeof tables[Name]>;

/** Which columns of a table, or keys of JSON, hold each row's record. */
export interface ColumnOptions extends OptionsOf<"COLUMNS"> {}

/** How to read chess. */
export interface ChessOptions extends OptionsOf<"CHESS_READING"> {
  /** By default `"chess"`, or what a game's Variant tag says. */
  readonly rules?: ChessRulesName;
  /** The format. By default it is detected. */
  readonly from?: Exclude<OptionsOf<"CHESS_READING">["from"], "pdn">;
}

/** How to read draughts. */
export interface DraughtsOptions extends OptionsOf<"ANY_READING"> {
  /** By default `"contest"` for diagrams, or what a game's GameType tag says. Never guessed. */
  readonly rules?: Exclude<OptionsOf<"ANY_READING">["rules"], ChessRulesName>;
  /** The format. By default it is detected. */
  readonly from?: Exclude<OptionsOf<"ANY_READING">["from"], "pgn">;
}

/** How to read a source of many records. */
export interface StreamOptions extends OptionsOf<"STREAM"> {}

/** Which positions of a game to read. */
export interface EveryMoveOption extends OptionsOf<"PLIES"> {}
