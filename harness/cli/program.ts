import { Argument, Command, Option as Flag, Help } from "commander";
import { at } from "../model/errors.ts";
import type { CommandName, Command as Schema } from "../options/commands.ts";
import { ALL_COMMANDS, flagsOf } from "../options/commands.ts";
import type { Group } from "../options/help.ts";
import { COMMAND_GROUPS, COMMAND_HELP, flagGroups } from "../options/help.ts";
import type { Option } from "../options/option.ts";
import { flagOf } from "../options/option.ts";
import type { Printing } from "../options/shared.ts";
import { VERSION } from "../system/package.ts";
import { ACTIONS } from "./actions.ts";
import { releaseWarnings, warn } from "./terminal.ts";

const FIRST_STEPS = `A local test harness for heuristic programming contests.

  $ seedbed init
  $ seedbed run
  $ seedbed run best main --until-decided
  $ seedbed bundle best --out submit.cpp --check`;

const LAST_LINES = "For a command's flags and examples: seedbed COMMAND --help";

const exampleLine = (command: string, words: string): string => `  $ ${command} ${words}`.trimEnd();

/** Ends each group of the help with its example. */
function showExamples(command: Command, typed: string, groups: readonly Group[]): void {
  command.configureHelp({
    subcommandTerm: (each) => each.name(),
    formatItemList(title, items, helper) {
      const example = groups.find(({ heading }) => title === `${heading}:`)?.example;
      const lines = example === undefined ? items : [...items, exampleLine(typed, example)];
      return Help.prototype.formatItemList.call(helper, title, lines, helper);
    },
    // The last line of the program's help says that there is a --help.
    visibleOptions: (each) => each.options.filter(({ hidden }) => !hidden),
  });
}

function flagFor(name: string, option: Option): Flag {
  const { help, value, parse, choices, conflicts = [], required, requiredFlag, hidden } = option;
  const word = `--${flagOf(name, option)}`;
  const flag = new Flag(value === undefined ? word : `${word} <${value}>`, help);
  if (parse !== undefined) flag.argParser((typed, before) => at(word, () => parse(typed, before)));
  if (choices !== undefined) flag.choices(choices);
  return flag
    .conflicts(conflicts)
    .makeOptionMandatory(required ?? requiredFlag ?? false)
    .hideHelp(hidden ?? false);
}

function wordFor({ value, required, help, choices }: Option): Argument {
  const word = new Argument(required ? `<${value}>` : `[${value}]`, help);
  return choices === undefined ? word : word.choices(choices);
}

function addCommand(program: Command, name: CommandName, heading: string): void {
  const schema: Schema = ALL_COMMANDS[name];
  const { summary, words } = schema;
  const simplest = exampleLine(`seedbed ${name}`, COMMAND_HELP[name].simplest);
  const command = program
    .command(name)
    .summary(summary)
    .description(`${summary[0].toUpperCase()}${summary.slice(1)}.\n\n${simplest}`)
    .helpGroup(`${heading}:`);
  for (const word of Object.values(words)) command.addArgument(wordFor(word));

  const options = flagsOf(schema);
  const flags = new Map(Object.entries(options).map(([key, own]) => [key, flagFor(key, own)]));
  const groups = flagGroups(
    name,
    Object.keys(options).filter((key) => !options[key].hidden),
  );
  for (const group of groups)
    for (const key of group.names) flags.get(key)?.helpGroup(`${group.heading}:`);
  for (const key of new Set([...groups.flatMap(({ names }) => names), ...flags.keys()]))
    command.addOption(flags.get(key) as Flag);
  showExamples(command, `seedbed ${name}`, groups);

  const valuesOf = (keys: readonly string[]): Record<string, unknown> =>
    Object.fromEntries(
      keys.map((key) => [key, command.opts()[(flags.get(key) as Flag).attributeName()]]),
    );
  command.action(async (...typed: unknown[]) => {
    const named = Object.fromEntries(Object.keys(words).map((word, at) => [word, typed[at]]));
    const { default: action } = await ACTIONS[name]();
    await action(
      { ...named, ...valuesOf(Object.keys(schema.flags)), onWarning: warn } as never,
      valuesOf(schema.printing) as Printing,
    ).finally(releaseWarnings);
  });
}

/** The command line, made from the commands' schemas. It throws its errors, and does not print them. */
export function createProgram(): Command {
  const program = new Command("seedbed")
    .usage("COMMAND [options]")
    .description(FIRST_STEPS)
    .version(VERSION, undefined, "print seedbed's version")
    .addHelpText("after", `\n${LAST_LINES}`)
    .configureOutput({ outputError() {} })
    .exitOverride();
  for (const { heading, names } of COMMAND_GROUPS)
    for (const name of names) addCommand(program, name, heading);
  showExamples(program, "seedbed", COMMAND_GROUPS);
  program
    .commandsGroup(`${COMMAND_GROUPS.at(-1)?.heading}:`)
    .helpCommand("help [command]", "print a command's flags and examples");
  // The scripts of `completion` call this.
  program
    .command("complete", { hidden: true })
    .argument("[words...]")
    .option("--line <text>")
    .action(async (words: string[], { line }: { line?: string }) =>
      (await import("./complete.ts")).answer(line ?? words),
    );
  return program;
}
