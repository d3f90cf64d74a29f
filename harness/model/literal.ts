import type { ParamValue } from "../../contracts/index.ts";

/** A value as TOML and most languages write it. A real number keeps its decimal point. */
export function literal(value: ParamValue, real: boolean): string {
  const text = JSON.stringify(value);
  return real && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
