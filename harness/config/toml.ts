import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { UsageError } from "../errors.ts";
import { readTextFile } from "./text-file.ts";
import { unknownName } from "./unknown-name.ts";

const TYPE_NAMES: Record<string, string> = {
  array: "a list in [brackets]",
  boolean: "true or false",
  number: "a number",
  object: "a table",
  record: "a table",
  string: "text in quotes",
};

/** A table that refuses a key that it does not know, and names the nearest one that it does. */
export function table<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? unknownName("key", issue.keys[0], Object.keys(shape))
        : undefined,
  });
}

/** A value that is read as its flag is, by a parser that throws a `UsageError`. */
export function parsed<Value>(parser: (text: string) => Value): z.ZodType<Value> {
  return z
    .union([z.string(), z.number()], "expected text or a number")
    .transform((raw, context) => {
      try {
        return parser(String(raw));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        context.addIssue({ code: "custom", message: error.message });
        return z.NEVER;
      }
    });
}

/** Checks data from a file against a schema. An error names the file and the key. */
export function check<Value>(path: string, data: unknown, schema: z.ZodType<Value>): Value {
  const result = schema.safeParse(data, {
    error: (issue) => {
      if (issue.code !== "invalid_type") return undefined;
      const expected = `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
      return issue.input === undefined ? `is missing; ${expected}` : expected;
    },
  });
  if (result.success) return result.data;
  // A misspelt key is the cause of a missing one, so it is the fault to report.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const place = issue.path.length === 0 ? path : `${path}: ${issue.path.join(".")}`;
  throw new UsageError(`${place}: ${issue.message}`);
}

/** Whole numbers come as `bigint` where they need it, or always if `tellReals` is set. */
export function readToml(path: string, tellReals = false): Record<string, unknown> {
  try {
    return parse(readTextFile(path), { integersAsBigInt: tellReals || "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
    throw new UsageError(`${path}: line ${error.line}, column ${error.column}: ${cause}`);
  }
}
