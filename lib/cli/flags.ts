// The one place where arguments are parsed.
import { UsageError } from "../base/errors.ts";
import type { OptionRow, OptionTable } from "../base/option_table.ts";
import { flagName, Options, rowsFor } from "../base/options.ts";
import { quoted } from "../base/printable.ts";

export const HELP: OptionTable = { help: { kind: "switch", help: "show this help" } };

/** A table's rows by the names of their flags, less the dashes. */
export function flagsOf(table: OptionTable): Map<string, OptionRow> {
  const rows = Object.entries(rowsFor("flag", table));
  return new Map(rows.map(([name, row]) => [flagName(name), row]));
}

/** What the help calls a flag's value. A switch has none. */
export function valueName({ kind, value = "N" }: OptionRow): string | undefined {
  return kind === "switch" ? undefined : value;
}

/** A command's flags and operands. A flag is asked for by its name in camel case. */
export class Arguments extends Options {
  readonly operands: string[] = [];
  /** How many operands stand before "--", if that is given. */
  dashesAt: number | undefined;
  readonly #values = new Map<string, string[]>();

  static async parse(args: readonly string[], table: OptionTable): Promise<Arguments> {
    const parsed = new Arguments({}, table, "flag");
    if (!args.some((arg) => arg.startsWith("-"))) {
      parsed.operands.push(...args);
      return parsed;
    }
    const flags = flagsOf(table);
    const isSwitch = (arg: string): boolean =>
      arg.startsWith("--") && flags.get(arg.slice(2))?.kind === "switch";
    // Loading the parser takes a third of a short run, so it waits for more than a plain switch.
    if (args.some((arg) => arg.startsWith("-") && !isSwitch(arg))) {
      await parsed.#readFlags(args, flags);
    } else {
      parsed.operands.push(...args.filter((arg) => !isSwitch(arg)));
      for (const arg of args.filter(isSwitch)) parsed.add(arg.slice(2), "");
    }
    return parsed;
  }

  async #readFlags(args: readonly string[], flags: Map<string, OptionRow>): Promise<void> {
    const { parseArgs } = await import("node:util");
    const options = Object.fromEntries([...flags].map(([name, { kind, alone }]) => {
      const type = kind === "switch" || alone ? "boolean" as const : "string" as const;
      return [name, { type }];
    }));
    const { tokens } = parseArgs({
      args: [...args],
      options: { ...options, help: { type: "boolean", short: "h" } },
      strict: false,
      tokens: true,
    });
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind === "option-terminator") this.dashesAt = this.operands.length;
      if (token.kind !== "option") continue;
      const row = flags.get(token.name);
      if (row === undefined) {
        const meant = /^(?:limit|top|head|first|n)$/.test(token.name) && flags.has("max-count");
        throw new UsageError(
          `unknown flag ${quoted(token.rawName)}${meant ? "; write --max-count" : ""}`,
        );
      }
      let value = token.value;
      // A flag that may stand alone takes the next word only if that is one of its choices.
      if (value === undefined && row.alone) {
        const next = args[token.index + 1];
        const takesNext = row.choices?.includes(next);
        value = takesNext ? next : row.alone;
        if (takesNext) at++;
      }
      const wanted = valueName(row);
      if ((wanted === undefined) !== (value === undefined)) {
        throw new UsageError(
          `--${token.name} ${wanted ? `needs a value: ${wanted}` : "takes no value"}`,
        );
      }
      this.add(token.name, value ?? "");
    }
  }

  add(flag: string, value: string): void {
    this.#values.set(flag, [...this.texts(flag), value]);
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
