import type { ParamSpec, Params, ParamValue } from "../../contracts/index.ts";
import { at, UsageError } from "./errors.ts";
import { toNumber } from "./units.ts";
import { unknownName } from "./unknown-name.ts";

/** `mayBeWhole` is set on a number that was declared by its default alone, so that its type is not known. */
export type KnownSpec = ParamSpec & { mayBeWhole?: boolean };
export type ParamSpecs = Record<string, KnownSpec>;

const TYPES = ["int", "real", "bool", "choice", "text"];
const SPEC_KEYS = ["type", "default", "min", "max", "choices", "description"];

/** The values that a parameter accepts, in words. */
function describeRange(spec: ParamSpec): string {
  if (spec.type === "bool") return "true or false";
  if (spec.type === "choice") return spec.choices.join(", ");
  if (spec.type === "text") return "text";
  const kind = spec.type === "int" ? "a whole number" : "a number";
  if (spec.min === undefined) return spec.max === undefined ? kind : `${kind} up to ${spec.max}`;
  return `${kind} from ${spec.min}${spec.max === undefined ? "" : ` to ${spec.max}`}`;
}

/** Whether the text is a whole number of which a `number` would change some digits. */
export function losesDigits(text: string): boolean {
  const digits = text.trim().replaceAll("_", "").replace(/^\+/, "");
  const value = Number(digits);
  return /^-?\d{16,}$/.test(digits) && String(value) !== String(BigInt(digits));
}

/** Checks one value, which may be text from the command line, and gives it the declared type. */
export function coerceParam(spec: ParamSpec, given: ParamValue): ParamValue {
  const text = String(given);
  if (spec.type === "text") return text;
  if (spec.type === "choice") {
    if (spec.choices.includes(text)) return text;
    throw new UsageError(unknownName("choice", text, spec.choices));
  }
  if (spec.type === "bool") {
    if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  } else {
    if (losesDigits(text))
      throw new UsageError(
        `${text} has too many digits for a number; declare the parameter as text`,
      );
    const value = toNumber(text);
    const fits = spec.type === "int" ? Number.isSafeInteger(value) : Number.isFinite(value);
    if (fits && value >= (spec.min ?? value) && value <= (spec.max ?? value)) return value;
  }
  throw new UsageError(`expected ${describeRange(spec)}; found "${text}"`);
}

function toSpec(declaration: unknown): KnownSpec {
  if (typeof declaration === "number")
    return { type: "real", default: declaration, mayBeWhole: true };
  if (typeof declaration === "boolean") return { type: "bool", default: declaration };
  if (typeof declaration === "string") return { type: "text", default: declaration };
  if (typeof declaration !== "object" || declaration === null || !("default" in declaration)) {
    throw new UsageError('expected a default value, or a form like { type: "int", default: 1 }');
  }
  const stray = Object.keys(declaration).find((key) => !SPEC_KEYS.includes(key));
  if (stray !== undefined) throw new UsageError(unknownName("key", stray, SPEC_KEYS));
  const spec = declaration as ParamSpec;
  if (!TYPES.includes(spec.type)) throw new UsageError(unknownName("type", `${spec.type}`, TYPES));
  if (spec.type === "choice" && !Array.isArray(spec.choices)) {
    throw new UsageError("a choice needs a list of `choices`");
  }
  return { ...spec, default: at("default", () => coerceParam(spec, spec.default)) } as ParamSpec;
}

/** Checks what a solver declares, and writes each declaration out in full. */
export function declareParams(declared: object): ParamSpecs {
  return Object.fromEntries(
    Object.entries(declared).map(([name, declaration]) => [
      name,
      at(`parameter ${name}`, () => toSpec(declaration)),
    ]),
  );
}

/** A parameter's name, and the values or bounds that the user wrote for it. */
export interface ParamTexts {
  name: string;
  values: string[];
  /** Whether the values are the two ends of a range. */
  isRange?: boolean;
}

/** Specs for parameters that nothing declares. A value is a number only if that changes none of its digits. */
export function guessSpecs(settings: readonly ParamTexts[]): ParamSpecs {
  const isExact = (text: string): boolean => String(toNumber(text)) === text && text !== "NaN";
  return Object.fromEntries(
    settings.map(({ name, values, isRange }) => [
      name,
      toSpec(isRange || values.every(isExact) ? 0 : ""),
    ]),
  );
}

export function specOf(specs: ParamSpecs, name: string): KnownSpec {
  if (Object.hasOwn(specs, name)) return specs[name];
  const hint = /^[A-Z][A-Z\d_]+$/.test(name)
    ? "\nTo make a constant a parameter, add the comment @tune to its line"
    : "";
  throw new UsageError(unknownName("parameter", name, Object.keys(specs)) + hint);
}

/** The given values, checked against their declarations. */
export function coerceParams(specs: ParamSpecs, given: Params): Params {
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      const spec = specOf(specs, name);
      return [name, at(`parameter ${name}`, () => coerceParam(spec, value))];
    }),
  );
}

export function defaultParams(specs: ParamSpecs): Params {
  return Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, spec.default]));
}
