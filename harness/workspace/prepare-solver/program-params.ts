/** The parameters of a program: its marked constants, and those that the config declares. */

import type { ParamSpec, Params } from "../../../contracts/index.ts";
import { at, UsageError } from "../../model/errors.ts";
import type { MarkedConstant } from "../../model/marked-constant.ts";
import type { ParamSpecs, ParamTexts } from "../../model/params.ts";
import { coerceParam, declareParams, guessSpecs, losesDigits } from "../../model/params.ts";
import { variableOf } from "../../model/placeholders.ts";
import type { Step } from "../../model/task.ts";
import { toNumber } from "../../model/units.ts";
import { checkParamNames } from "../../programs/variables.ts";
import { parseSpace, textsOf } from "../../tuning/space.ts";

const TYPES = { whole: "int", real: "real", boolean: "bool", string: "text" } as const;

export interface Declared {
  marked: readonly MarkedConstant[];
  /** The config's values. They may be for marked constants too. */
  params: Params;
  /** Those whose values are written with a decimal point. */
  reals: readonly string[];
  takesAnyParam: boolean;
  buildSteps: readonly Step[];
}

export interface ProgramParams {
  specs: ParamSpecs;
  params: Params;
  /** As for `tune --space`: each marked constant that has a range. */
  space: string[];
  specsFor(settings: readonly ParamTexts[]): ParamSpecs;
}

const placeOf = ({ file, line }: MarkedConstant): string => `${file}:${line}`;

function specOfConstant(constant: MarkedConstant): ParamSpec {
  const { kind, value, range } = constant;
  const description = `${range === undefined ? "" : `tuned in ${range}; `}${placeOf(constant)}`;
  return { type: TYPES[kind], default: value, description } as ParamSpec;
}

/** A config may write a constant's name in small letters, as it does a variable's. */
export function constantNamed(
  marked: readonly MarkedConstant[],
  name: string,
): MarkedConstant | undefined {
  return (
    marked.find((each) => each.name === name) ??
    marked.find((each) => each.name === variableOf(name))
  );
}

function checkFits(
  { name, min = -Infinity, max = Infinity, ...place }: MarkedConstant,
  values: readonly string[],
): void {
  const outside = values.find((text) => toNumber(text) < min || toNumber(text) > max);
  if (outside !== undefined)
    throw new UsageError(
      `${outside} does not fit the type of ${name}, at ${place.file}:${place.line}`,
    );
}

function spaceOf(marked: readonly MarkedConstant[], specs: ParamSpecs): string[] {
  return marked.flatMap((constant) => {
    if (constant.range === undefined) return [];
    const setting = `${constant.name}=${constant.range}`;
    at(`${placeOf(constant)}: @tune`, () => {
      parseSpace(specs, [setting]);
      checkFits(constant, textsOf([setting])[0].values);
    });
    return setting;
  });
}

/** `isRead` says whether anything in the program may read a parameter. */
export function programParams(
  declared: Declared,
  isRead: (name: string) => boolean,
  warn: (text: string) => void,
): ProgramParams {
  const { marked, reals, takesAnyParam, buildSteps } = declared;
  const entries = Object.entries(declared.params);
  const plain = Object.fromEntries(
    entries.filter(([name]) => constantNamed(marked, name) === undefined),
  );
  const specs: ParamSpecs = {
    ...Object.fromEntries(marked.map((each) => [each.name, specOfConstant(each)])),
    ...declareParams(plain),
  };
  const params = {
    ...Object.fromEntries(marked.map(({ name, value }) => [name, value])),
    ...plain,
  };
  for (const name of reals.filter((each) => Object.hasOwn(plain, each)))
    specs[name] = { ...specs[name], mayBeWhole: false, description: "a real number" };
  for (const [written, value] of entries) {
    const name = constantNamed(marked, written)?.name;
    if (name !== undefined)
      params[name] = at(`params.${written}`, () => coerceParam(specs[name], value));
  }
  checkParamNames(Object.keys(plain), buildSteps);

  const specsFor = (settings: readonly ParamTexts[]): ParamSpecs => {
    const added = settings.filter(({ name }) => takesAnyParam && !Object.hasOwn(specs, name));
    const all = { ...specs, ...guessSpecs(added) };
    checkParamNames([...Object.keys(plain), ...new Set(added.map(({ name }) => name))], buildSteps);
    const withFraction = new Set<string>();
    for (const { name, values, isRange } of settings) {
      const constant = marked.find((each) => each.name === name);
      if (constant !== undefined) checkFits(constant, values);
      if (!Object.hasOwn(plain, name)) continue;
      // A program gets every value as text, so it can have a number of any length.
      if (!isRange && values.some(losesDigits))
        all[name] = { type: "text", default: String(plain[name]) };
      const isWhole = Number.isInteger(plain[name]) && !reals.includes(name);
      if (isWhole && values.some((text) => Math.abs(toNumber(text) % 1) > 0))
        withFraction.add(name);
    }
    const asReals = [...withFraction].map((name) => `${name} = ${plain[name]}.0`);
    if (asReals.length > 0)
      warn(
        `the program may drop the fraction. For a real number, write the default as ${asReals.join(", ")}`,
      );
    const unread = new Set(added.flatMap(({ name }) => (isRead(name) ? [] : variableOf(name))));
    if (unread.size > 0)
      warn(
        `${[...unread].join(", ")}: the program may not read this; none of its files has that name.`,
      );
    return all;
  };
  return { specs, params, space: spaceOf(marked, specs), specsFor };
}
