import type { Metrics } from "../../contracts/index.ts";
import { VERDICTS } from "../model/case.ts";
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
export function findMetric(name: string, known: readonly string[], hint = ""): string {
  const found = known.includes(name)
    ? name
    : known.find((other) => other.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw new UsageError(unknownName("metric", name, known) + hint);
  return found;
}

/** A numbered seed is a number. It differs from any name, but is neither before nor after one. */
function compare(name: string, value: Value, operator: string, text: string): number {
  const isNumberedSeed = name === "seed" && isNumbered(String(value));
  if (isNumberedSeed && isNumbered(text)) return Math.sign(Number(BigInt(value) - BigInt(text)));
  if (typeof value === "string" && !(isNumberedSeed && /[<>]/.test(operator)))
    return value === text ? 0 : value < text ? -1 : 1;
  if (Number.isNaN(toNumber(text)))
    throw new UsageError(`--where: ${name} is a number, but "${text}" is not`);
  return Number(value) - toNumber(text);
}

function verdictOf(text: string): string {
  const verdict = VERDICTS.find((name) => name === text.toUpperCase());
  if (verdict === undefined) throw new UsageError(unknownName("verdict", text, VERDICTS));
  return verdict;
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
      const [name, operand] = [findMetric(match[1], known), match[3] ?? match[4] ?? match[5]];
      return {
        name,
        operator: match[2],
        operand: name === "verdict" ? verdictOf(operand) : operand,
      };
    }),
  );
  return {
    test: (read) =>
      alternatives.some((conditions) =>
        conditions.every(({ name, operator, operand }) => {
          const value = read(name);
          return value !== undefined && TESTS[operator](compare(name, value, operator, operand));
        }),
      ),
  };
}
