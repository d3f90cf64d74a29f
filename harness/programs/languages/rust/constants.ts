/** Marked constants in Rust. A constant that is read from a variable becomes a function. */

import { literal } from "../../../model/literal.ts";
import { variableOfConstant } from "../../../model/marked-constant.ts";
import type { ConstantSyntax, Declaration, VariableFile } from "../solver-code.ts";
import type { Edit } from "../source-text.ts";
import { applyEdits, hasWord, parseLiteral, replacing } from "../source-text.ts";
import { COMMENT_OR_STRING } from "./modules.ts";

/** A `use` line, which keeps the bare name; or a name that is not a field, a label or a macro's variable. */
const USE_OR_NAME = /\buse\s[^;]*;|(?<![\w'$]|(?<!\.)\.)[A-Za-z_]\w*\b(?!\s*:(?!:))/g;

const isLocal = ({ head }: Declaration): boolean => hasWord(head, "let");

function readOnce(name: string, type: string): string {
  const read = `std::env::var("${variableOfConstant(name)}").unwrap().parse().unwrap()`;
  return `{ static SEEDBED_VALUE: std::sync::OnceLock<${type}> = std::sync::OnceLock::new(); *SEEDBED_VALUE.get_or_init(|| ${read}) }`;
}

/** The edits around a declaration's value that make it a function. */
function asFunction({ head, name, type, start, end, value }: Declaration): Edit[] {
  const visibility = head.replace(/\b(const|static)\s+$/, "");
  return [
    {
      start,
      end: value.start,
      text: `#[allow(non_snake_case, unused_braces)] #[inline] ${visibility}fn ${name}() -> ${type} { `,
    },
    { start: value.end, end, text: " }" },
  ];
}

function withVariables(
  { text, code, marked, derived }: VariableFile,
  names: ReadonlySet<string>,
): string {
  const calls = [...code.matchAll(USE_OR_NAME)].filter(([word]) => names.has(word));
  return applyEdits(text, [
    ...marked.map(({ name, type, value }) => ({ ...value, text: readOnce(name, type) })),
    ...[...marked, ...derived].filter((each) => !isLocal(each)).flatMap(asFunction),
    ...calls.map((match) => replacing(match, `${match[0]}()`)),
  ]);
}

export const rustConstants: ConstantSyntax = {
  commentOrString: COMMENT_OR_STRING,
  declarations: [
    /(?<![\w'])(?<head>(?:pub(?:\([^)]*\))?\s+)?(?:const|static|let)\s+(?:mut\s+)?)(?<name>\w+)\s*(?::\s*(?<type>[^=\n]+?))?\s*=\s*(?<value>[^;\n]+?)\s*;/dg,
  ],
  compileTimeHead: /\b(const|static)\s+$/,
  aliases: [/\btype\s+(?<alias>\w+)\s*=\s*(?<type>\w+)\s*;/g],
  typeOf(type) {
    const [, sign, bits] = /^([iuf])(\d+|size)$/.exec(type) ?? [];
    if (sign === undefined) return undefined;
    if (sign === "f") return { kind: "real" };
    const size = 2 ** (Math.min(53, Number(bits) || 53) - Number(sign === "i"));
    return { kind: "whole", min: sign === "u" ? 0 : -size, max: size - 1 };
  },
  literal: (value, kind, old) =>
    literal(value, kind === "real") + (parseLiteral(old)?.suffix ?? ""),
  mayVary: ({ kind, type, head }) => kind !== "string" && type !== "" && !/static\s+mut/.test(head),
  withVariables,
};
