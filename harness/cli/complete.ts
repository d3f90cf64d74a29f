/** Answers a shell that asks how the last word of a command line can go on. */

import { RootCommand, ShellCompDirective } from "@bomb.sh/tab";
import { split } from "shlex";
import type { Command as Schema } from "../options/commands.ts";
import { ALL_COMMANDS, flagsOf } from "../options/commands.ts";
import type { Option } from "../options/option.ts";
import { flagOf } from "../options/option.ts";
import { PLACE } from "../options/shared.ts";
import { plain } from "../views/format.ts";
import { suggestValues } from "../workspace/suggest-values.ts";
import { print } from "./terminal.ts";

const {
  ShellCompDirectiveDefault: OR_FILES,
  ShellCompDirectiveError: NOTHING,
  ShellCompDirectiveNoFileComp: NO_FILES,
} = ShellCompDirective;

/** Shells put a suggestion on the line without quotes, so it must have no character that means something to them. */
const PLAIN_WORD = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+@~/-]*$/u;
/** zsh's script evaluates what stands before the last `=` of the word. */
const UNSAFE_START = /[^\w=:,./-].*=/s;

/** The library's handlers can neither wait for a file nor ask for file names, so ours leave by throwing this. */
class ValueWanted extends Error {
  readonly option: Option;

  constructor(option: Option) {
    super();
    this.option = option;
  }
}

const wanting = (option: Option) => (): never => {
  throw new ValueWanted(option);
};

function commandTree(): RootCommand {
  const root = new RootCommand();
  root.optionLookupMode = "local";
  root.option("help", "list the commands").option("version", "print seedbed's version");
  for (const [name, schema] of Object.entries<Schema>(ALL_COMMANDS)) {
    const command = root.command(name, schema.summary);
    for (const [word, option] of Object.entries(schema.words))
      command.argument(word, wanting(option), option.value?.endsWith("..."));
    for (const [key, option] of Object.entries(flagsOf(schema)))
      if (!option.hidden)
        command.option(
          flagOf(key, option),
          option.help,
          option.value === undefined ? undefined : wanting(option),
        );
    command.option("help", "print the flags and examples");
  }
  return root;
}

/** The words after `seedbed`. The last is empty if the line ends with a space. */
function wordsOf(line: string): string[] {
  const words = split(`${line}_`).slice(1);
  return words.with(-1, words[words.length - 1].slice(0, -1));
}

async function printValues(option: Option, words: readonly string[]): Promise<void> {
  const place = Object.fromEntries(
    Object.keys(PLACE).map((name) => {
      const at = words.lastIndexOf(`--${name}`, -2);
      return [name, at < 0 ? undefined : words[at + 1]];
    }),
  );
  const start = words[words.length - 1];
  const { names, files } = await suggestValues(option, place);
  const lines = [...names]
    .filter(([name]) => name.startsWith(start) && PLAIN_WORD.test(name))
    .map(([name, about]) => `${name}\t${plain(about).replaceAll("\n", " ")}\n`);
  await print([...lines, `:${files && lines.length === 0 ? OR_FILES : NO_FILES}\n`]);
}

/** `typed` is the line up to the cursor, or its words after `seedbed`. Nothing here is an error. */
export async function answer(typed: string | readonly string[]): Promise<void> {
  try {
    const given = typeof typed === "string" ? wordsOf(typed) : typed;
    if (UNSAFE_START.test(given.at(-1) ?? "")) return await print(`:${NOTHING}\n`);
    const words = given.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
    try {
      commandTree().parse([...words]);
    } catch (wanted) {
      if (!(wanted instanceof ValueWanted)) throw wanted;
      await printValues(wanted.option, words);
    }
  } catch {
    // Such as a quote that is not closed yet.
    await print(`:${OR_FILES}\n`);
  }
}
