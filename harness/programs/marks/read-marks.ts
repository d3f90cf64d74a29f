/** Finds the `@tune` comments in a solver's code. */

import type { Params } from "../../../contracts/index.ts";
import { UsageError } from "../../model/errors.ts";
import type { ConstantKind, MarkedConstant } from "../../model/marked-constant.ts";
import { asBytes, fromBytes } from "../../system/files/edits.ts";
import { pathFrom } from "../../system/files/folders.ts";
import { sha256 } from "../../system/files/hash.ts";
import { readIfThere } from "../../system/files/read-file.ts";
import type { ConstantSyntax, Declaration, SolverCode } from "../languages/solver-code.ts";
import type { WrittenValue } from "../languages/source-text.ts";
import { applyEdits, codeOnly, lineAt, parseLiteral } from "../languages/source-text.ts";

const MARK = /(?<![\w@.`'"])@tune\b[:\s]*(.*)/i;
const RANGE_START = /^[-+.\d]|^\S+\s*(,|\.\.)/;

/** The types that the solver's own names for types stand for. */
type Aliases = ReadonlyMap<string, string>;

export interface Mark {
  constant: MarkedConstant;
  declaration: Declaration;
}

/** One of a solver's files, as it is written. */
export interface MarkedFile {
  /** From the root. */
  name: string;
  /** Every byte of the file, as one character each; and the same with only its code. */
  text: string;
  code: string;
  marks: Mark[];
}

/** The declarations in some code, which starts at `offset` in its file. */
export function declarationsIn(code: string, syntax: ConstantSyntax, offset = 0): Declaration[] {
  return syntax.declarations.flatMap((pattern) =>
    [...code.matchAll(pattern)].map(({ 0: whole, index, groups = {}, indices }) => {
      const [start, end] = indices?.groups?.value ?? [0, 0];
      return {
        name: groups.name,
        head: groups.head,
        type: groups.type?.trim() ?? "",
        start: offset + index,
        end: offset + index + whole.length,
        value: { start: offset + start, end: offset + end },
      };
    }),
  );
}

/** Without a type, a number is whole if it is written so. In Python its range must be too. */
function kindOf({ value, isReal }: WrittenValue, range: string, isDynamic: boolean): ConstantKind {
  if (typeof value !== "number") return typeof value === "boolean" ? "boolean" : "string";
  return isReal || (isDynamic && /\.\d|e-|:real/i.test(range.replace("..", " ")))
    ? "real"
    : "whole";
}

function markOf(
  file: Omit<MarkedFile, "marks">,
  comment: number,
  words: string,
  syntax: ConstantSyntax,
  aliases: Aliases,
): Mark {
  const line = lineAt(file.text, comment);
  const refuse = (cause: string): never => {
    throw new UsageError(`${file.name}:${line}: @tune ${cause}`);
  };
  const start = file.text.lastIndexOf("\n", comment - 1) + 1;
  const found = declarationsIn(file.code.slice(start, Math.max(start, comment)), syntax, start);
  if (found.length === 0)
    refuse("must follow a declaration on the same line, such as: WIDTH = 100");
  const [declaration] = found;
  const written = fromBytes(file.text.slice(declaration.value.start, declaration.value.end));
  if (found.length > 1 || /,\s*\w+\s*=/.test(written))
    refuse("needs a line that declares only one constant");
  const parsed =
    parseLiteral(written) ??
    refuse(`needs a plain value, such as 100, 0.5 or true; found ${written}`);
  if (typeof parsed.value === "string" && written.startsWith("'") && !syntax.isDynamic)
    refuse(`needs a number, true, false or a string; found ${written}`);
  const range = RANGE_START.test(words)
    ? words
        .replace(/\s*(\.\.|,|:)\s*/g, "$1")
        .replace(/\s.*|\*\/.*/, "")
        .replaceAll('"', "")
    : "";
  const type =
    typeof parsed.value === "number"
      ? syntax.typeOf(
          declaration.type.replace(/\w+/g, (word) => aliases.get(word) ?? word),
          written,
        )
      : undefined;
  const { kind, min, max } = type ?? {
    kind: kindOf(parsed, range, syntax.isDynamic === true),
  };
  const value = kind === "boolean" ? Boolean(parsed.value) : parsed.value;
  if (kind === "whole" && !Number.isSafeInteger(value))
    refuse(`needs a whole number of at most 15 digits here; found ${written}`);
  if (kind === "whole" && /:real/i.test(range))
    refuse(
      `has :real, but ${declaration.name} is a whole number. Give it a real type, and write its value as ${value}.0`,
    );
  const usual = kind === "boolean" ? "true,false" : undefined;
  return {
    declaration,
    constant: {
      name: declaration.name,
      kind,
      value,
      range: range || usual,
      min,
      max,
      file: file.name,
      line,
    },
  };
}

/** A mark that cannot be read is added to `faults`, so that all are reported at once. */
function marksOf(
  file: Omit<MarkedFile, "marks">,
  syntax: ConstantSyntax,
  aliases: Aliases,
  faults: string[],
): Mark[] {
  const { text } = file;
  return [...text.matchAll(syntax.commentOrString)].flatMap(({ groups, index }) => {
    const mark = MARK.exec(groups?.comment?.split("\n")[0] ?? "");
    if (mark === null) return [];
    // A comment with a line to itself is a remark, or code that is not in use, unless it is only a mark.
    const isAlone = file.code.slice(text.lastIndexOf("\n", index) + 1, index).trim() === "";
    const isOnlyMark = /^\W*$/.test(mark.input.slice(0, mark.index)) && RANGE_START.test(mark[1]);
    try {
      return isAlone && !isOnlyMark ? [] : markOf(file, index, fromBytes(mark[1]), syntax, aliases);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
}

export function readMarkedFiles(
  { files, syntax }: Pick<SolverCode, "files" | "syntax">,
  root: string,
): MarkedFile[] {
  const texts = files.map((path) => {
    const text = readIfThere(path)?.toString("latin1") ?? "";
    const code = codeOnly(text, syntax.commentOrString).replace(/^\xEF\xBB\xBF/, "   ");
    return { name: pathFrom(root, path), text, code };
  });
  const definitions = texts.flatMap(
    ({ code }) => syntax.aliases?.flatMap((pattern) => [...code.matchAll(pattern)]) ?? [],
  );
  const aliases = new Map(definitions.map(({ groups = {} }) => [groups.alias, groups.type]));
  const faults: string[] = [];
  const read = texts.map((file) => ({ ...file, marks: marksOf(file, syntax, aliases, faults) }));
  if (faults.length > 0) throw new UsageError(faults.join("\n"));
  const seen = new Map<string, MarkedConstant>();
  for (const { constant } of read.flatMap(({ marks }) => marks)) {
    const first = seen.get(constant.name);
    if (first !== undefined)
      throw new UsageError(
        `${constant.file}:${constant.line}: ${constant.name} is marked twice; the first is at ${first.file}:${first.line}`,
      );
    seen.set(constant.name, constant);
  }
  return read;
}

export function constantsOf(files: readonly MarkedFile[]): MarkedConstant[] {
  return files.flatMap(({ marks }) => marks.map(({ constant }) => constant));
}

export function hashesWithoutValues(files: readonly MarkedFile[]): Record<string, string> {
  const hashOf = ({ text, marks }: MarkedFile): string =>
    sha256(
      applyEdits(
        text,
        marks.map(({ declaration }) => ({ ...declaration.value, text: "" })),
      ),
    );
  return Object.fromEntries(
    files.filter(({ marks }) => marks.length > 0).map((file) => [file.name, hashOf(file)]),
  );
}

/** The file's bytes with the given values written in. No other byte changes. */
export function withValues(
  { text, marks }: MarkedFile,
  params: Params,
  syntax: ConstantSyntax,
): string {
  const edits = marks.flatMap(({ constant: { name, kind, value }, declaration }) => {
    if (!Object.hasOwn(params, name) || params[name] === value) return [];
    const old = text.slice(declaration.value.start, declaration.value.end);
    return {
      ...declaration.value,
      text: asBytes(syntax.literal(params[name], kind, old, declaration)),
    };
  });
  return applyEdits(text, edits);
}
