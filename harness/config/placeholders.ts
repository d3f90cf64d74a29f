import type { ParamValue } from "../../contracts/index.ts";

export type Values = Record<string, ParamValue>;

const PLACEHOLDER = /(?<!\$)\{([\w-]+)(?::0?(\d{1,2}))?\}/g;

/** Fills in `{name}`, and `{name:04}` padded with zeros. Other braces stay as they are. */
export function fill(template: string, values: Values): string {
  return template.replace(PLACEHOLDER, (whole, name: string, width = "0") =>
    Object.hasOwn(values, name) ? String(values[name]).padStart(Number(width), "0") : whole,
  );
}

export function fillAll(command: readonly string[], values: Values): string[] {
  return command.map((argument) => fill(argument, values));
}

export function mentions(command: readonly string[], name: string): boolean {
  return command.some((argument) =>
    [...argument.matchAll(PLACEHOLDER)].some((match) => match[1] === name),
  );
}

/** The environment variable in which a program finds a parameter. */
export function variableOf(param: string): string {
  return param.toUpperCase().replaceAll("-", "_");
}
