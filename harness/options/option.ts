/** What one option is. Its type, its flag, its help and its config key all follow from this. */

import * as z from "zod";
import { NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../model/defaults.ts";
import { parseCount, parseDuration, parseShare, parseSize } from "../model/units.ts";
import { unknownName } from "../model/unknown-name.ts";
import { parsed } from "../model/validate.ts";

export type TableName = "run" | "sweep" | "tune";

export interface Option<Value = unknown> {
  help: string;
  /** Checks the value that a program gives. */
  schema: z.ZodType<Value>;
  /** What the help calls the value, such as `time`. A switch has none. `...` at its end means several words. */
  value?: string;
  /** Reads the typed value. `before` is set if the flag is repeated. */
  parse?(text: string, before?: Value): Value;
  choices?: readonly string[];
  /** The flag's name, if it is not the option's. */
  flag?: string;
  /** The config's table that may give a default, and how it is written there. */
  table?: TableName;
  inConfig?: z.ZodType<Value>;
  /** It is taken, but the help and the shell do not offer it. */
  hidden?: true;
  required?: true;
  /** Required on the command line alone: a program gets the result in memory. */
  requiredFlag?: true;
  /** The option without which this one means nothing, and the flags that leave it nothing to do. */
  goesWith?: string;
  conflicts?: string[];
}

export type Options = Record<string, Option>;

type ValueOf<Own> = Own extends { schema: z.ZodType<infer Value> } ? Value : never;
type Matching<Set, Condition> = {
  [Name in keyof Set]: Set[Name] extends Condition ? Name : never;
}[keyof Set];

/** The values of some options. */
export type OptionValues<Set> = { [Name in keyof Set]?: ValueOf<Set[Name]> } & {
  [Name in Matching<Set, { required: true }>]: ValueOf<Set[Name]>;
};
export type TableValues<Set, Table> = OptionValues<Pick<Set, Matching<Set, { table: Table }>>>;

/** `timeLimitMs` has the flag `time-limit`. */
export function flagOf(name: string, option?: Option): string {
  const words = name.replace(/M[sb]$/, "").replace(/[A-Z]/g, (letter) => `-${letter}`);
  return option?.flag ?? words.toLowerCase();
}

/** `timeLimitMs` has the config key `time_limit`. */
export const keyOf = (name: string): string => flagOf(name).replaceAll("-", "_");

export function required<Own extends Option>(option: Own): Own & { required: true } {
  return { ...option, required: true };
}

/** The same option, with a default from the config. There it is written as on the command line, unless `inConfig` says otherwise. */
export function inTable<Table extends TableName, Value>(
  table: Table,
  option: Option<Value>,
  inConfig: z.ZodType<Value> = option.parse ? parsed(option.parse) : option.schema,
): Option<Value> & { table: Table } {
  return { ...option, table, inConfig };
}

const TEXT = z.string("expected text");

export const toggle = (help: string): Option<boolean> => ({ help, schema: z.boolean() });

export const text = (value: string, help: string): Option<string> => ({
  help,
  value,
  schema: TEXT,
});

export const texts = (value: string, help: string): Option<readonly string[]> => ({
  help,
  value: `${value}...`,
  schema: z.array(TEXT, "expected a list of texts"),
});

export function choice<Name extends string>(
  value: string,
  choices: readonly Name[],
  help: string,
): Option<Name> {
  const schema = z.enum(choices, { error: ({ input }) => unknownName(value, `${input}`, choices) });
  return { help, value, choices, schema };
}

function upTo(most: number, unit: string): z.ZodType<number> {
  const message = `expected a number of ${unit} above 0, up to ${most}`;
  return z.number(message).positive(message).max(most, message);
}

export const MILLISECONDS = upTo(NO_TIME_LIMIT_MS, "milliseconds");

export const duration = (help: string): Option<number> => ({
  help,
  value: "time",
  schema: MILLISECONDS,
  parse: parseDuration,
});

export const size = (help: string): Option<number> => ({
  help,
  value: "size",
  schema: upTo(NO_MEMORY_LIMIT_MB, "megabytes"),
  parse: parseSize,
});

export function count(help: string, least = 1, most = Number.MAX_SAFE_INTEGER): Option<number> {
  const range =
    most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  const message = `expected a whole number ${range}`;
  return {
    help,
    value: "count",
    schema: z.int(message).min(least, message).max(most, message),
    parse: (typed) => (least === 0 && typed === "0" ? 0 : parseCount(typed, most)),
  };
}

export function share(help: string): Option<number> {
  const message = "expected a share from 0 up to 1, such as 0.05";
  const schema = z.number(message).min(0, message).lt(1, message);
  return { help, value: "share", schema, parse: parseShare };
}

export function callback<Call>(help: string): Option<Call> {
  const isFunction = (value: unknown): boolean => typeof value === "function";
  return { help, schema: z.custom<Call>(isFunction, "expected a function") };
}
