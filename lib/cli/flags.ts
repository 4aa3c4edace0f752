// Every flag, and the one place where arguments are parsed.
import { UsageError } from "../base/errors.ts";
import { Options } from "../base/options.ts";
import { listed, quoted } from "../base/printable.ts";
import { FORMAT_NAMES } from "../formats/read_settings.ts";

export interface Flag {
  /** What it takes, as the help shows it. A switch has none. */
  readonly value?: string;
  readonly help: string;
}

export type FlagTable = Readonly<Record<string, Flag>>;

export const HELP: FlagTable = { help: { help: "show this help" } };

export const JSON_FLAG: FlagTable = { json: { help: "print one JSON object a line" } };

export const CHART: FlagTable = { chart: { help: "draw the rows as one SVG chart" } };

export const PLY: FlagTable = {
  ply: {
    value: "N",
    help: "take a game's position after N plies; 0 is its first, or say last or all",
  },
};

export const PLIES: FlagTable = {
  ...PLY,
  "every-move": { help: "take a game's position after each move" },
};

export const BOOK: FlagTable = {
  book: {
    value: "FILE",
    help: "games or positions for in_book and book(X) to compare with; may be repeated",
  },
};

export const WHERE: FlagTable = {
  where: { value: "TEST", help: 'a query that must hold; "kibitz names" lists its names' },
  "where-file": { value: "FILE", help: "read such a query from a file" },
  player: {
    value: "NAME",
    help: 'a player: part of a name, =NAME for all of it, or "" for everyone; may be repeated',
  },
  ...BOOK,
};

export const MAX_PLIES: FlagTable = {
  "max-plies": { value: "N", help: "cut each game and variation after N plies" },
};

export const NO_INDEX: FlagTable = {
  "no-index": { help: "read the files, even those that have an index" },
};

export const ORDER: FlagTable = {
  sort: {
    value: "COLUMNS",
    help: 'sort by these, as in "points desc, player"; missing comes last',
  },
  reverse: { help: "turn the order round" },
  "max-count": { value: "N", help: "print only the first N" },
};

export const CHESS_INPUT: FlagTable = {
  rules: { value: "NAME", help: "the rule set, as listed below" },
  from: { value: "FORMAT", help: `${listed(FORMAT_NAMES, "or")} (default: detected)` },
  turn: { value: "SIDE", help: "white or black moves, where the input doesn't say" },
  letters: { value: "KQRBN", help: "the piece letters for king, queen, rook, bishop and knight" },
  "fen-column": { value: "NAME", help: "the column or key that has each row's FEN" },
  "moves-column": { value: "NAME", help: "the column or key that has each row's game" },
  variations: { help: "take each line of a game as a game of its own, the main line first" },
  jobs: { value: "N", help: "how many threads (default: every core, once the run proves long)" },
  "keep-going": { help: "report a bad record and go on; the exit status is still 2" },
};

export const ANY_INPUT: FlagTable = {
  ...CHESS_INPUT,
  "capital-kings": { help: "in draughts diagrams, w and b are men, W and B kings" },
};

export const COLOR_CHOICES = ["auto", "always", "never"] as const;

function flagName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** A command's flags and operands. A flag is asked for by its name in camel case. */
export class Arguments extends Options {
  override readonly areFlags = true;
  readonly operands: string[] = [];
  /** How many operands stand before "--", if that is given. */
  dashesAt: number | undefined;
  readonly #values = new Map<string, string[]>();

  static async parse(args: readonly string[], flags: FlagTable): Promise<Arguments> {
    const parsed = new Arguments({});
    const isSwitch = (arg: string): boolean =>
      arg.startsWith("--") && Object.hasOwn(flags, arg.slice(2)) && !flags[arg.slice(2)].value;
    // Loading the parser takes a third of a short run, so it waits for more than a plain switch.
    if (args.some((arg) => arg.startsWith("-") && !isSwitch(arg))) {
      await parsed.#readFlags(args, flags);
    } else {
      parsed.operands.push(...args.filter((arg) => !isSwitch(arg)));
      for (const arg of args.filter(isSwitch)) parsed.add(arg.slice(2), "");
    }
    return parsed;
  }

  async #readFlags(args: readonly string[], flags: FlagTable): Promise<void> {
    const { parseArgs } = await import("node:util");
    const options = Object.fromEntries(
      Object.entries(flags).map((
        [name, { value }],
      ) => [name, { type: value ? "string" as const : "boolean" as const }]),
    );
    // As with ls and grep, --color may stand alone.
    const isBareColor = (arg: string, at: number): boolean =>
      arg === "--color" && !(COLOR_CHOICES as readonly string[]).includes(args[at + 1]);
    const { tokens } = parseArgs({
      args: args.map((arg, at) => isBareColor(arg, at) ? "--color=always" : arg),
      options: { ...options, help: { type: "boolean", short: "h" } },
      strict: false,
      tokens: true,
    });
    for (const token of tokens) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind === "option-terminator") this.dashesAt = this.operands.length;
      if (token.kind !== "option") continue;
      if (!Object.hasOwn(flags, token.name)) {
        throw new UsageError(`unknown flag ${quoted(token.rawName)}`);
      }
      const { value } = flags[token.name];
      if ((value === undefined) !== (token.value === undefined)) {
        throw new UsageError(
          `--${token.name} ${value ? `needs a value: ${value}` : "takes no value"}`,
        );
      }
      this.add(token.name, token.value ?? "");
    }
  }

  add(flag: string, value: string): void {
    this.#values.set(flag, [...this.texts(flag), value]);
  }

  override nameOf(name: string): string {
    return `--${flagName(name)}`;
  }

  override value(name: string): string | undefined {
    return this.texts(name).at(-1);
  }

  override isOn(name: string): boolean {
    return this.has(name);
  }

  override texts(name: string): readonly string[] {
    return this.#values.get(flagName(name)) ?? [];
  }
}
