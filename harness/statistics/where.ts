import type { Metrics } from "../../contracts/index.ts";
import { UsageError } from "../model/errors.ts";
import { isNumbered } from "../model/seeds.ts";
import { toNumber } from "../model/units.ts";
import { unknownName } from "../model/unknown-name.ts";

type Value = Metrics[string];

const TESTS: Record<string, (order: number) => boolean> = {
  "=": (order) => order === 0,
  "==": (order) => order === 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

export interface Filter {
  test(read: (name: string) => Value | undefined): boolean;
}

/** The known name that a user means, in whatever letter case. */
export function findMetric(name: string, known: readonly string[]): string {
  const found = known.includes(name)
    ? name
    : known.find((other) => other.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw new UsageError(unknownName("metric", name, known));
  return found;
}

function compare(name: string, value: Value, text: string): number {
  if (name === "seed" && isNumbered(text) && isNumbered(String(value)))
    return Math.sign(Number(BigInt(value) - BigInt(text)));
  if (typeof value === "string") return value === text ? 0 : value < text ? -1 : 1;
  if (Number.isNaN(toNumber(text)))
    throw new UsageError(`--where: ${name} is a number, but "${text}" is not`);
  return value - toNumber(text);
}

/** Reads `n>=8 and kind=big or m<3`. `and` binds tighter than `or`; a comma means `and`. */
export function parseWhere(text: string, known: readonly string[]): Filter {
  const alternatives = text.split(/\|\||\s+or\s+/i).map((alternative) =>
    alternative.split(/&&|,|\s+and\s+/i).map((condition) => {
      const match =
        /^\s*([^\s<>=!]+)\s*(<=|>=|==|!=|<|>|=)\s*(?:"(.*)"|'(.*)'|([^\s<>=!]+))\s*$/.exec(
          condition,
        );
      if (match === null)
        throw new UsageError(`expected a condition such as n>=8; found "${condition.trim()}"`);
      return {
        name: findMetric(match[1], known),
        holds: TESTS[match[2]],
        operand: match[3] ?? match[4] ?? match[5],
      };
    }),
  );
  return {
    test: (read) =>
      alternatives.some((conditions) =>
        conditions.every(({ name, holds, operand }) => {
          const value = read(name);
          return value !== undefined && holds(compare(name, value, operand));
        }),
      ),
  };
}
