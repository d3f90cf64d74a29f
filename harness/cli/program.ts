import { Argument, Command, Option as Flag } from "commander";
import { at } from "../model/errors.ts";
import type { Command as Schema } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import type { Option, Options } from "../options/option.ts";
import { flagOf } from "../options/option.ts";
import type { Printing } from "../options/shared.ts";
import { PRINTING } from "../options/shared.ts";
import { VERSION } from "../system/package.ts";
import { ACTIONS } from "./actions.ts";
import { warn } from "./terminal.ts";

const HELP = `
SOLVER  a built-in name, a name from the config, a .ts or .js file, or a RUN; then :name=value,…
RUN     an id, the start of one, last, last~1 or best

Try:    seedbed run greedy beam:width=50 --seeds 0-19 --time-limit 500ms`;

function flagFor(name: string, option: Option): Flag {
  const { help, value, parse, choices, conflicts = [], required, requiredFlag } = option;
  const word = `--${flagOf(name, option)}`;
  const flag = new Flag(value === undefined ? word : `${word} <${value}>`, help);
  if (parse !== undefined) flag.argParser((typed, before) => at(word, () => parse(typed, before)));
  if (choices !== undefined) flag.choices(choices);
  return flag.conflicts(conflicts).makeOptionMandatory(required ?? requiredFlag ?? false);
}

/** Adds flags to a command. The function that is returned reads their values, by the options' names. */
function addFlags(command: Command, options: Options): () => Record<string, unknown> {
  const flags = Object.entries(options).map(([name, own]) => [name, flagFor(name, own)] as const);
  for (const [, flag] of flags) command.addOption(flag);
  return () =>
    Object.fromEntries(flags.map(([name, flag]) => [name, command.opts()[flag.attributeName()]]));
}

function addCommand(program: Command, name: keyof typeof COMMANDS): void {
  const { summary, words, flags, printing }: Schema = COMMANDS[name];
  const command = program.command(name).description(summary);
  for (const { value, required, help } of Object.values(words))
    command.addArgument(new Argument(required ? `<${value}>` : `[${value}]`, help));
  const readFlags = addFlags(command, flags);
  const readPrinting = addFlags(
    command,
    Object.fromEntries(printing.map((each) => [each, PRINTING[each]])),
  );
  command.action(async (...typed: unknown[]) => {
    const named = Object.fromEntries(Object.keys(words).map((word, at) => [word, typed[at]]));
    const { default: action } = await ACTIONS[name]();
    await action(
      { ...named, ...readFlags(), onWarning: warn } as never,
      readPrinting() as Printing,
    );
  });
}

/** The command line, made from the commands' schemas. */
export function createProgram(): Command {
  const program = new Command("seedbed")
    .description("A local test harness for heuristic programming contests.")
    .version(VERSION)
    .addHelpText("after", HELP)
    // A mistyped flag is quoted back, and may hold a queue's password.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(?<=:\/\/)\S*@/g, "")) })
    .exitOverride();
  for (const name of Object.keys(COMMANDS)) addCommand(program, name as keyof typeof COMMANDS);
  return program;
}
