/** Marked constants in Python. */

import { literal } from "../../../model/literal.ts";
import type { ConstantSyntax } from "../solver-code.ts";
import { parseLiteral } from "../source-text.ts";
import { COMMENT_OR_STRING } from "./imports.ts";

const KINDS = { int: "whole", float: "real", bool: "boolean", str: "string" } as const;

export const pythonConstants: ConstantSyntax = {
  commentOrString: COMMENT_OR_STRING,
  declarations: [
    /^(?<head>[ \t]*(?:self\.)?)(?<name>[A-Za-z_]\w*)[ \t]*(?::(?<type>[^=\n]+))?=(?!=)[ \t]*(?<value>[^;\n]+?)[ \t,;]*$/dgm,
  ],
  typeOf(type) {
    const name = /\b(int|float|bool|str)\b/.exec(type)?.[1] as keyof typeof KINDS | undefined;
    return name && { kind: KINDS[name] };
  },
  literal(value, kind, old) {
    if (kind === "boolean") return value ? "True" : "False";
    return literal(value, kind === "real" && parseLiteral(old)?.isReal === true);
  },
  isDynamic: true,
};
