import { UsageError } from "../model/errors.ts";
import { unknownName } from "../model/unknown-name.ts";
import { check } from "../model/validate.ts";
import type { Command } from "./commands.ts";
import type { Options, OptionValues } from "./option.ts";
import { flagOf } from "./option.ts";
import { COMMON } from "./shared.ts";

export function optionsOf({ words, flags, forPrograms }: Command): Options {
  return { ...COMMON, ...words, ...flags, ...forPrograms };
}

/** Returns the given values without those that are null. An unknown option or a wrong value is a `UsageError`. */
export function checkOptions<Given extends object>(options: Options, given: Given): Given {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new UsageError("expected an object of options");
  const checked: OptionValues<Options> = {};
  for (const [name, value] of Object.entries(given).filter(([, each]) => each != null)) {
    if (!Object.hasOwn(options, name))
      throw new UsageError(unknownName("option", name, Object.keys(options)));
    checked[name] = check(name, value, options[name].schema);
  }
  for (const [name, { required, goesWith }] of Object.entries(options)) {
    if (required && !(name in checked)) throw new UsageError(`the option ${name} is missing`);
    if (goesWith !== undefined && name in checked && !checked[goesWith])
      throw new UsageError(`--${flagOf(name)} goes with --${flagOf(goesWith)}`);
  }
  return checked as Given;
}
