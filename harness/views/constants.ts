import { extname } from "node:path";
import type { Params, ParamValue } from "../../contracts/index.ts";
import { variableOf } from "../config/placeholders.ts";
import type { RunHeader } from "../store/format.ts";

type Kind = "whole" | "real" | "boolean" | "string";

interface Language {
  name: string;
  endings: string[];
  types?: Record<Kind, string>;
  declare(name: string, value: string, type: string): string;
}

const C_TYPES = { whole: "int", real: "double", boolean: "bool", string: "char const*" };

const LANGUAGES: Language[] = [
  {
    name: "C++",
    endings: [".cpp", ".cc", ".cxx"],
    types: C_TYPES,
    declare: (name, value, type) => `constexpr ${type} ${name} = ${value};`,
  },
  {
    name: "Rust",
    endings: [".rs"],
    types: { whole: "i64", real: "f64", boolean: "bool", string: "&str" },
    declare: (name, value, type) => `const ${name}: ${type} = ${value};`,
  },
  { name: "C", endings: [".c"], declare: (name, value) => `#define ${name} (${value})` },
  {
    name: "Java",
    endings: [".java"],
    types: { ...C_TYPES, boolean: "boolean", string: "String" },
    declare: (name, value, type) => `static final ${type} ${name} = ${value};`,
  },
  {
    name: "C#",
    endings: [".cs"],
    types: { ...C_TYPES, string: "string" },
    declare: (name, value, type) => `const ${type} ${name} = ${value};`,
  },
  { name: "Go", endings: [".go"], declare: (name, value) => `const ${name} = ${value}` },
  {
    name: "Python",
    endings: [".py"],
    declare: (name, value) =>
      `${name} = ${value.replace(/^[tf](?=rue$|alse$)/, (first) => first.toUpperCase())}`,
  },
  {
    name: "TypeScript or JavaScript",
    endings: [".ts", ".js", ".mjs", ".cjs"],
    declare: (name, value) => `const ${name} = ${value};`,
  },
];
const OTHER: Language = {
  name: "any language",
  endings: [],
  declare: (name, value) => `${name}=${value}`,
};

/** By the files that its commands name, or else by its sources. */
function languageOf({ program, sources }: Pick<RunHeader, "program" | "sources">): Language {
  const named = program.kind === "command" ? [...program.build.flat(), ...program.command] : [];
  for (const files of [named, Object.keys(sources)]) {
    const language = LANGUAGES.find(({ endings }) =>
      files.some((file) => endings.includes(extname(file))),
    );
    if (language !== undefined) return language;
  }
  return OTHER;
}

/** A value as TOML and most languages write it. A real number keeps its decimal point. */
export function literal(value: ParamValue, real: boolean): string {
  const text = JSON.stringify(value);
  return real && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/** Parameters as constants of the solver's language. `real` names those that are not whole by nature. */
export function asConstants(
  run: Pick<RunHeader, "program" | "sources">,
  params: Params,
  real: readonly string[],
): { language: string; lines: string[] } {
  const language = languageOf(run);
  const kindOf = (name: string, value: ParamValue): Kind => {
    if (typeof value !== "number") return typeof value === "boolean" ? "boolean" : "string";
    return Number.isInteger(value) && !real.includes(name) ? "whole" : "real";
  };
  const lines = Object.entries(params).map(([name, value]) => {
    const kind = kindOf(name, value);
    return language.declare(
      variableOf(name),
      literal(value, kind === "real"),
      language.types?.[kind] ?? "",
    );
  });
  return { language: language.name, lines };
}
