/** The config's `[run]`, `[sweep]` and `[tune]`, which hold defaults for the options of those names. */

import type * as z from "zod";
import { table } from "../model/validate.ts";
import { optionsOf } from "./check.ts";
import type { OptionsIn } from "./commands.ts";
import { COMMANDS } from "./commands.ts";
import type { Options, TableName, TableValues } from "./option.ts";
import { keyOf } from "./option.ts";

/** By the options' names, not by the keys. */
export type Tables = {
  [Name in TableName]?: TableValues<OptionsIn<(typeof COMMANDS)[Name]>, Name>;
};

export function tableSchema<Name extends TableName>(name: Name): z.ZodType<Tables[Name]> {
  const own = Object.entries(optionsOf(COMMANDS[name])).flatMap(([option, { table, inConfig }]) =>
    table === name && inConfig ? { option, key: keyOf(option), schema: inConfig.optional() } : [],
  );
  return table(Object.fromEntries(own.map(({ key, schema }) => [key, schema])))
    .transform((written) =>
      Object.fromEntries(own.map(({ option, key }) => [option, written[key]])),
    )
    .optional() as z.ZodType<Tables[Name]>;
}

/** The values that the tables have for some options. */
export function defaultsIn(tables: Tables, options: Options): Record<string, unknown> {
  const entries = Object.entries(options).flatMap(([name, { table }]) => {
    const values: Record<string, unknown> = (table && tables[table]) ?? {};
    return values[name] === undefined ? [] : [[name, values[name]]];
  });
  return Object.fromEntries(entries);
}
