// The questions that a plan puts to the stored games of one volume. Each is answered by the ordinary
// evaluator, in a context of its own, so that the run hears of no warning from here.
import { COLORS, WHITE } from "../base/color.ts";
import { QueryError } from "../base/errors.ts";
import { DraughtsState } from "../draughts/state.ts";
import { WantedPlayers } from "../formats/record/players.ts";
import type { InputRecord } from "../formats/record/record.ts";
import type { Settings } from "../formats/settings.ts";
import { Compiler, type NameSyntax, noNeeds } from "../query/compiler.ts";
import { fieldReader } from "../query/field_term.ts";
import type { Syntax } from "../query/parser.ts";
import { type Term, truthOf } from "../query/term.ts";
import { QueryContext } from "../query/context.ts";
import { type AnyView, ChessView, DraughtsView } from "../query/view.ts";
import type { Table } from "./columns.ts";
import {
  columnsOf,
  columnsOfField,
  dependsOnPlayer,
  EVERYWHERE,
  fieldsIn,
  NOWHERE,
  PERHAPS,
} from "./forms.ts";
import type { Finding, Probe } from "./game_classes.ts";
import { HAS_VARIATIONS, START } from "./layout.ts";
import { PositionFilter, targetOfSearch } from "./position_filter.ts";
import type { StoredGame } from "./stored_game.ts";

/** Two expressions with the same text here have the same value. */
function textOfSyntax(syntax: Syntax): string {
  return JSON.stringify(syntax, ["kind", "value", "operands"]);
}

/** Both sides share the probe of an expression that does not depend on the player. */
function sideFor(syntax: Syntax, side: number): number {
  return dependsOnPlayer(syntax) ? side : WHITE;
}

function verdictOf(holds: boolean): number {
  return holds ? EVERYWHERE : NOWHERE;
}

export class Probes {
  readonly #table: Table;
  readonly #game: StoredGame;
  readonly #settings: Settings;
  readonly #context = new QueryContext();
  readonly #view: AnyView;
  readonly #known = new Map<string, Probe>();

  constructor(table: Table, game: StoredGame, settings: Settings) {
    // A volume may mix draughts rule sets. Tests of the board are planned for that of its first game.
    const state = game.record.family === "chess" ? undefined : table.startOf(1)?.state;
    this.#table = table;
    this.#game = game;
    this.#settings = settings;
    this.#context.lacks = {};
    this.#view = state instanceof DraughtsState
      ? new DraughtsView(this.#context, false, state.variant)
      : new ChessView(this.#context, false);
  }

  /** An expression's term, unless it does not fit this volume's rules. */
  compile(syntax: Syntax, view: AnyView = this.#view): Term | undefined {
    try {
      return new Compiler(noNeeds()).compile(syntax, view, []);
    } catch (error) {
      if (error instanceof QueryError) return undefined;
      throw error;
    }
  }

  /** The flags change what a run notices. A game's variations are only in its text. */
  flags(): Probe {
    const column = this.#table.counts.flags;
    return {
      columns: [column],
      ask: (row) => {
        const flags = column.numbers()[row];
        const needsText = this.#settings.variations && (flags & HAS_VARIATIONS) !== 0;
        return needsText ? undefined : { holds: PERHAPS, detail: flags };
      },
    };
  }

  /** Sets apart the games of another draughts rule set than the one that is planned for. */
  rules(): Probe[] {
    const view = this.#view;
    const column = this.#table.texts.get(START);
    if (view.family === "chess" || column === undefined) return [];
    const ask = (row: number): Finding | undefined => {
      const start = column.valueOf(column.numbers()[row]);
      return start?.startsWith(`${view.variant.name}|`) ? { holds: PERHAPS } : undefined;
    };
    return [{ columns: [column], ask }];
  }

  presence(field: string): Probe {
    const read = fieldReader(field);
    return this.#ofTags(`has ${field}`, columnsOfField(field), WHITE, (record) => ({
      holds: verdictOf(read(record) !== undefined),
    }));
  }

  /** Whether a side's player is wanted. A run warns if a name fits several, so it tells which one. */
  player(names: readonly string[], side: number): Probe {
    const players = new WantedPlayers(names);
    return this.#ofTags("player", [COLORS[side]], side, (record) => {
      let detail = "";
      const isWanted = players.has(record, side, (_wanted, _isClosest, key) => {
        detail = key;
      });
      return { holds: verdictOf(isWanted), detail };
    });
  }

  /** Whether a test of tags holds, and which of its fields the game has. */
  test(syntax: Syntax, playersSide: number): Probe {
    const side = sideFor(syntax, playersSide);
    const term = this.compile(syntax);
    const passes = term && truthOf(term);
    const readers = fieldsIn(syntax).map(fieldReader);
    return this.#ofTags(
      `test ${textOfSyntax(syntax)}`,
      columnsOf(syntax, side),
      side,
      (record) =>
        passes && {
          holds: verdictOf(passes(0)),
          detail: readers.map((read) => read(record) !== undefined).join(),
        },
    );
  }

  value(syntax: Syntax, playersSide: number): Probe {
    const side = sideFor(syntax, playersSide);
    const term = this.compile(syntax);
    return this.#ofTags(
      `value ${textOfSyntax(syntax)}`,
      columnsOf(syntax, side),
      side,
      () => term && { holds: PERHAPS, detail: JSON.stringify([term.at(0)]) },
    );
  }

  /** Where a game has a position that passes `position`, `pattern` or `material`. */
  position(syntax: NameSyntax, isSwapped: boolean): Probe {
    return this.#once(`${isSwapped} ${textOfSyntax(syntax)}`, () => {
      const view = isSwapped ? this.#view.swapped() : this.#view;
      const term = this.compile(syntax, view);
      const text = this.compile(syntax.operands?.[0] ?? syntax)?.at(0) as string;
      if (term === undefined) return { columns: [], ask: () => undefined };
      const target = targetOfSearch(syntax.value, text, term, view, this.#settings);
      const column = new PositionFilter(this.#table, target);
      return { columns: [column], ask: (row) => ({ holds: column.numbers()[row] }) };
    });
  }

  /** There is no finding for a game that gives a warning, or of which more than these columns is read. */
  #ofTags(
    name: string,
    columnNames: readonly string[],
    side: number,
    evaluate: (record: InputRecord) => Finding | undefined,
  ): Probe {
    const context = this.#context;
    const game = this.#game;
    const columns = [...new Set(columnNames)].flatMap((name) =>
      this.#table.columnNamed(name) ?? []
    );
    const ask = (row: number): Finding | undefined => {
      game.turnToTags(row, columnNames);
      context.turnTo(game.record);
      context.side = side;
      const finding = evaluate(game.record);
      const hasWarned = context.observations.size > 0;
      if (hasWarned) context.observations.clear();
      return hasWarned || game.hasReadMore ? undefined : finding;
    };
    return this.#once(`${side} ${name}`, () => ({ columns, ask }));
  }

  #once(key: string, make: () => Probe): Probe {
    const probe = this.#known.get(key) ?? make();
    this.#known.set(key, probe);
    return probe;
  }
}
