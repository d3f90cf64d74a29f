/** Marked constants in C and C++. */

import { literal } from "../../../model/literal.ts";
import type { ConstantSyntax, Declaration } from "../solver-code.ts";
import { hasWord, parseLiteral } from "../source-text.ts";
import { COMMENT_OR_STRING, depthAt, hasIncludeGuard } from "./includes.ts";

const HEAD = String.raw`(?<![\w:<]|\b(?:for|if|while|switch)\s*\(\s*)(?<head>(?:(?:static|inline|constexpr|constinit|const|thread_local)\s+)*(?<type>[\w:]+(?:[ \t*]+[\w:]+){0,4}?[ \t*]+))`;
/** A parameter's value has at most 53 bits. */
const BITS: [RegExp, number][] = [
  [/\b(long|u?ll|size_t|u?int64_t|[iu]64)\b/, 53],
  [/\b(short|u?int16_t|[iu]16)\b/, 16],
  [/\b(char|u?int8_t|[iu]8)\b/, 8],
  [/\b(int|u?int32_t|[iu]32)\b/, 32],
];

const isMacro = ({ head }: Declaration): boolean => head.includes("#");

export const cppConstants: ConstantSyntax = {
  commentOrString: COMMENT_OR_STRING,
  declarations: [
    /^(?<head>[ \t]*#[ \t]*define[ \t]+)(?<name>\w+)[ \t]+(?<value>\S.*?)[ \t]*$/dgm,
    new RegExp(String.raw`${HEAD}(?<name>\w+)[ \t]*=[ \t]*(?<value>[^;\n]+?)[ \t]*;`, "dg"),
    new RegExp(
      String.raw`${HEAD}(?<name>\w+)[ \t]*\{[ \t]*(?<value>[^;{}\n]+?)[ \t]*\}[ \t]*;`,
      "dg",
    ),
    new RegExp(
      String.raw`${HEAD}(?<name>\w+)[ \t]*\([ \t]*(?<value>-?[\d.][\w.'+-]*)[ \t]*\)[ \t]*;`,
      "dg",
    ),
  ],
  aliases: [
    /\busing\s+(?<alias>\w+)\s*=\s*(?<type>[\w: ]+);/g,
    /\btypedef\s+(?<type>[\w: ]+?)\s+(?<alias>\w+)\s*;/g,
    /#[ \t]*define[ \t]+(?<alias>\w+)[ \t]+(?<type>(?:(?:unsigned|long|int|short|double|float)\b[ \t]*)+)$/gm,
  ],
  isConditional: (code, position) => depthAt(code, position) > Number(hasIncludeGuard(code)),
  typeOf(type, written) {
    if (/\b(double|float|ld|f32|f64|real)\b/.test(type)) return { kind: "real" };
    if (hasWord(type, "bool")) return { kind: "boolean" };
    const bits = BITS.find(([pattern]) => pattern.test(type))?.[1];
    const isUnsigned = /\b(unsigned|size_t|ull|uint\w*|u\d+)\b/.test(type);
    // Without a type, a plain whole number is an int.
    const isPlainInt = /^(auto)?$/.test(type) && /^[-(\s]*[\d']{1,9}[)\s]*$/.test(written);
    if (bits === undefined && !isUnsigned && !isPlainInt) return undefined;
    const size = 2 ** ((bits ?? 32) - Number(!isUnsigned));
    return { kind: "whole", min: isUnsigned ? 0 : -size, max: size - 1 };
  },
  literal(value, kind, old, declaration) {
    const { isReal = false, suffix = "" } = parseLiteral(old) ?? {};
    const text =
      literal(value, kind === "real" && isReal) + (kind === "real" && !isReal ? "" : suffix);
    return isMacro(declaration) && text.startsWith("-") ? `(${text})` : text;
  },
};
