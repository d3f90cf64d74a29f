import { split } from "shlex";
import { createProgram } from "../../harness/cli/program.ts";
import { checkOptions, optionsOf } from "../../harness/options/check.ts";
import { ALL_COMMANDS } from "../../harness/options/commands.ts";
import { flagOf } from "../../harness/options/option.ts";

/** Reads a line as the command line does, and throws where that would. The command is not run. */
export function parseLine(line) {
  const program = createProgram();
  for (const command of program.commands)
    command.action(() => {
      const { flags } = ALL_COMMANDS[command.name()];
      const typed = Object.entries(flags).map(([name, option]) => {
        const flag = command.options.find(({ long }) => long === `--${flagOf(name, option)}`);
        return [name, command.getOptionValue(flag.attributeName())];
      });
      const all = optionsOf({ ...ALL_COMMANDS[command.name()], words: {}, forPrograms: {} });
      checkOptions(all, Object.fromEntries(typed));
    });
  program.parse(split(line).slice(1), { from: "user" });
}
