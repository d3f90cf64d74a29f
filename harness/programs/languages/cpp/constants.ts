/** Marked constants in C and C++. */

import { literal } from "../../../model/literal.ts";
import { variableOfConstant } from "../../../model/marked-constant.ts";
import type { ConstantSyntax, Declaration, VariableFile } from "../solver-code.ts";
import type { Edit } from "../source-text.ts";
import { applyEdits, hasWord, parseLiteral } from "../source-text.ts";
import { COMMENT_OR_STRING, depthAt, hasIncludeGuard } from "./includes.ts";

const HEAD = String.raw`(?<![\w:<])(?<head>(?:(?:static|inline|constexpr|constinit|const|thread_local)\s+)*(?<type>[\w:]+(?:[ \t*]+[\w:]+){0,4}?[ \t*]+))`;
const HAS_CSTDLIB = /^[ \t]*#[ \t]*include[ \t]*<(bits\/stdc\+\+\.h|cstdlib|stdlib\.h)>/m;
const QUALIFIERS = /\b(static|inline|constexpr|constinit|const|volatile|thread_local)\b/g;
/** A parameter's value has at most 53 bits. */
const BITS: [RegExp, number][] = [
  [/\b(long|u?ll|size_t|u?int64_t|[iu]64)\b/, 53],
  [/\b(short|u?int16_t|[iu]16)\b/, 16],
  [/\b(char|u?int8_t|[iu]8)\b/, 8],
  [/\b(int|u?int32_t|[iu]32)\b/, 32],
];

const isMacro = ({ head }: Declaration): boolean => head.includes("#");

/** What the innermost braces around a position belong to. */
function scopeAt(code: string, position: number): "file" | "class" | "function" {
  for (let [at, depth] = [position - 1, 0]; at >= 0; at--) {
    depth += Number(code[at] === "}") - Number(code[at] === "{");
    if (depth >= 0) continue;
    const before = /[^;{}]*$/.exec(code.slice(Math.max(0, at - 500), at))?.[0] ?? "";
    if (/\b(namespace|extern)\b/.test(before)) return "file";
    return /\b(struct|class|union)\b[^()]*$/.test(before) ? "class" : "function";
  }
  return "file";
}

/** Changes `constexpr` to `const`. A local one becomes static, so that lambdas still need not capture it. */
function relaxed(declaration: Declaration, code: string): Edit {
  const { head, start } = declaration;
  const scope = scopeAt(code, start);
  let text = head
    .replace(/\bconstinit\b/, "")
    .replace(/\bconstexpr\b/, hasWord(head, "const") ? "" : "const");
  if (scope === "class" && hasWord(head, "static") && !hasWord(head, "inline"))
    text = `inline ${text}`;
  const isLocal = scope === "function" && !hasWord(head, "static");
  if (isLocal && hasWord(head, "constexpr")) text = `static ${text}`;
  return { start, end: start + head.length, text };
}

function withVariables({ text, code, marked, derived }: VariableFile): string {
  const values = marked.map((constant): Edit => {
    const { name, kind, type, value } = constant;
    const variable = `getenv("${variableOfConstant(name)}")`;
    const read = kind === "boolean" ? `*${variable} == 't'` : `strtod(${variable}, nullptr)`;
    const old = text.slice(value.start, value.end);
    const isTyped = !isMacro(constant) && !hasWord(type, "auto");
    const plainType = isTyped ? type.replace(QUALIFIERS, "").trim() : `decltype(${old})`;
    const once = `[] { static const auto seedbed_value = ${read}; return seedbed_value; }()`;
    return { ...value, text: `static_cast<${plainType}>(${once})` };
  });
  const heads = [...marked, ...derived]
    .filter((each) => !isMacro(each))
    .map((each) => relaxed(each, code));
  const isDeclared = marked.every(({ start }) => start > (HAS_CSTDLIB.exec(code)?.index ?? start));
  const edited = applyEdits(text, [...values, ...heads]);
  // The first empty line pays for the new one, so that later lines keep their numbers. With `#line`, g++ quotes the wrong lines.
  return isDeclared ? edited : `#include <stdlib.h>\n${edited.replace(/(?<=^|[^\\]\n)\n/, "")}`;
}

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
  compileTimeHead: /\bconstexpr\b|#/,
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
  // The preprocessor would take a variable for 0, and so would code that uses it by `extern` before it is set.
  mayVary: (constant, allCode) =>
    constant.kind !== "string" &&
    !new RegExp(
      String.raw`^[ \t]*#[ \t]*(el)?if\s.*\b${constant.name}\b|\bextern\b[^;({]*\b${constant.name}\b`,
      "m",
    ).test(allCode),
  withVariables,
};
