import type { Params, ParamValue } from "../../contracts/index.ts";
import { literal } from "../model/literal.ts";
import type { ConstantKind } from "../model/marked-constant.ts";
import { variableOf } from "../model/placeholders.ts";
import type { RunFields } from "../model/run.ts";
import type { InputClass } from "../model/study.ts";
import { choiceInC } from "./languages/cpp/index.ts";
import { languageOf } from "./languages/index.ts";

function kindOf(value: ParamValue, isReal: boolean): ConstantKind {
  if (typeof value !== "number") return typeof value === "boolean" ? "boolean" : "string";
  return Number.isInteger(value) && !isReal ? "whole" : "real";
}

/** For each parameter that differs between some classes of input, a function of their metric; for the others, a constant. */
export function asFunctions(
  run: Pick<RunFields, "program" | "sources">,
  metric: string,
  classes: readonly InputClass[],
  settings: readonly Params[],
  names: readonly string[],
  reals: readonly string[],
): string[] {
  const language = languageOf(run);
  const argument = metric.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
  const argumentKind = kindOf(
    classes[0].high,
    classes.some(({ low, high }) => [low, high].some((end) => !Number.isInteger(end))),
  );
  const conditionOf = (at: number): string => {
    const [high, next] = [classes[at].high, classes[at + 1].low];
    if (typeof high === "string" || typeof next === "string")
      return `${argument} == ${JSON.stringify(String(high))}`;
    // A value between two classes goes to the nearer one.
    const middle = (high + next) / 2;
    return `${argument} <= ${argumentKind === "whole" ? Math.floor(middle) : literal(Number(middle.toPrecision(6)), true)}`;
  };
  return names.flatMap((name) => {
    if (settings.some((params) => params[name] === undefined)) return [];
    const kind = kindOf(
      settings[0][name],
      reals.includes(name) || settings.some((params) => !Number.isInteger(params[name])),
    );
    const values = settings.map((params) => literal(params[name], kind === "real"));
    const branches = values
      .slice(0, -1)
      .flatMap((value, at) =>
        value === values[at + 1] && argumentKind !== "string"
          ? []
          : { condition: conditionOf(at), value },
      );
    const otherwise = values[values.length - 1];
    if (new Set(values).size === 1) return language.constant(variableOf(name), otherwise, kind);
    const choice = {
      name: `${variableOf(name)}_for`.toLowerCase(),
      kind,
      argument,
      argumentKind,
      branches,
      otherwise,
    };
    return (language.choiceFunction ?? choiceInC)(choice);
  });
}

/** Parameters as constants of the solver's language. Those in `reals` are real even if they are whole. */
export function asConstants(
  run: Pick<RunFields, "program" | "sources">,
  params: Params,
  reals: readonly string[],
): { language: string; lines: string[] } {
  const language = languageOf(run);
  const lines = Object.entries(params).map(([name, value]) => {
    const kind = kindOf(value, reals.includes(name));
    return language.constant(variableOf(name), literal(value, kind === "real"), kind);
  });
  return { language: language.name, lines };
}
