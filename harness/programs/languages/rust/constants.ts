/** Marked constants in Rust. */

import { literal } from "../../../model/literal.ts";
import type { ConstantSyntax } from "../solver-code.ts";
import { parseLiteral } from "../source-text.ts";
import { COMMENT_OR_STRING } from "./modules.ts";

export const rustConstants: ConstantSyntax = {
  commentOrString: COMMENT_OR_STRING,
  declarations: [
    /(?<![\w'])(?<head>(?:pub(?:\([^)]*\))?\s+)?(?:const|static|let)\s+(?:mut\s+)?)(?<name>\w+)\s*(?::\s*(?<type>[^=\n]+?))?\s*=\s*(?<value>[^;\n]+?)\s*;/dg,
  ],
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
};
