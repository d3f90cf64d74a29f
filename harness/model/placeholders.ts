import type { ParamValue } from "../../contracts/index.ts";
import type { Step } from "./task.ts";

export type Values = Record<string, ParamValue>;

/** `{name}`, `{name:04}`, or one of the two escapes: `{U+7B}` for `{` and `{U+24}` for `$`. */
const PLACEHOLDER = /(?<!\$)\{([\w-]+)(?::0?(\d{1,2}))?\}|\{U\+(7B|24)\}/g;

/** Fills in `{name}`, and `{name:04}` padded with zeros. Other braces stay as they are. */
export function fill(template: string, values: Values): string {
  return template.replace(PLACEHOLDER, (whole, name: string, width = "0", code?: string) => {
    if (code !== undefined) return String.fromCharCode(Number.parseInt(code, 16));
    return Object.hasOwn(values, name) ? String(values[name]).padStart(Number(width), "0") : whole;
  });
}

export function fillAll(command: readonly string[], values: Values): string[] {
  return command.map((argument) => fill(argument, values));
}

export function mentions(templates: readonly string[], name: string): boolean {
  return templates.some((template) =>
    [...template.matchAll(PLACEHOLDER)].some((match) => match[1] === name),
  );
}

/** Whether `inputs` gives its files by a pattern such as `in/*.in`, so that they have names. */
export function namesInputs(inputs: string | undefined): boolean {
  return inputs?.includes("*") === true && !mentions([inputs], "seed");
}

/** Whether a generator is written as `gen < {seeds}`. That is the only redirection that seedbed makes. */
export function readsSeedsOnStdin(generate: readonly string[]): boolean {
  return generate.slice(-2).join(" ") === "< {seeds}";
}

/** The names in braces that some templates have. */
export function namesMentioned(templates: readonly string[]): string[] {
  return templates.flatMap((template) =>
    [...template.matchAll(PLACEHOLDER)].flatMap((match) => match[1] ?? []),
  );
}

/** The templates that can name a file which the step reads. */
export function templatesRead({ command, stdin }: Step): string[] {
  return stdin === undefined ? command : [...command, stdin];
}

/** The environment variable in which a program finds a parameter. */
export function variableOf(param: string): string {
  return param.toUpperCase().replaceAll("-", "_");
}
