import { checkOptions, optionsOf } from "../options/check.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { INSTALLED_LIBRARY } from "../programs/languages/cpp/library.ts";

/** `seedbed include-path`: the folder that has `seedbed.hpp`, for an editor or a build by hand. */
export async function includePath(given: OptionsOf<"include-path"> = {}): Promise<string> {
  checkOptions(optionsOf(COMMANDS["include-path"]), given);
  return INSTALLED_LIBRARY;
}
