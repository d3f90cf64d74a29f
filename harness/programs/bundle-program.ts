/** Makes the one file to submit from a program in C++, Rust or Python. */

import { resolve } from "node:path";
import type { Params } from "../../contracts/index.ts";
import { UsageError } from "../model/errors.ts";
import { mentions, variableOf } from "../model/placeholders.ts";
import type { CommandProgram, Files } from "../model/task.ts";
import type { Store } from "../store/store.ts";
import { isFile, pathFrom } from "../system/files/folders.ts";
import { SourceCopy } from "./building/source-copy.ts";
import type { BundleRequest, SingleFile } from "./languages/single-file.ts";
import type { SolverCode, Variables } from "./languages/solver-code.ts";
import { readSource } from "./languages/source-text.ts";
import { conditionalMarks, writeValuesIn } from "./marks/setting.ts";
import { solverArguments } from "./step-files.ts";

/** Macros and features with these names are for the user's machine, unless the config lists others. */
const USUALLY_LEFT_OUT =
  /(?<!^n|no_?)(local|debug)_*$|^_*(debug_\w+|(local_)?test|vis|visuali[sz]e|glibcxx_\w+)_*$/i;

export interface BundleChoices
  extends Pick<BundleRequest, "site" | "url" | "isCompact" | "tooLarge" | "trial"> {
  leaveOut?: readonly string[];
  /** What the solver's cases have opened, by names from its root. */
  opened?: Files;
}

export interface BundledProgram extends SingleFile {
  language: string;
  comment: string;
  /** From the program's root: its source files, and the file that its steps run. */
  files: string[];
  program: string;
  /** What may be different on the judge. */
  warnings: string[];
  /** The same, where `bundle --check` finds out whether it matters. */
  untried: string[];
}

/** The plain strings in a solver's code. */
function stringsIn(text: string, { syntax }: SolverCode): Set<string> {
  const found = [...text.matchAll(syntax.commentOrString)].filter(
    ({ groups }) => groups?.comment === undefined,
  );
  return new Set(found.map(([string]) => string.slice(1, -1)));
}

/** The variables that the file must set for itself, and a warning for each parameter that it does not seem to read. */
function variablesFor(
  program: CommandProgram,
  params: Params,
  strings: ReadonlySet<string>,
): [Variables, string[]] {
  const marked = program.constants?.marked.map(({ name }) => name) ?? [];
  const names = Object.keys(params).filter((name) => !marked.includes(name));
  const words = program.steps.flatMap(({ command }) => command);
  const passed = names.find((name) => mentions(words, name) && !strings.has(variableOf(name)));
  if (passed !== undefined)
    throw new UsageError(
      `the parameter ${passed} reaches the program as an argument, and a judge gives it none. ` +
        `Make it a constant with a \`@tune\` comment, or read the variable ${variableOf(passed)}`,
    );
  const warnings = names
    .filter((name) => !strings.has(variableOf(name)))
    .map(
      (name) =>
        `${name}=${params[name]} may not reach the file: its code does not name the variable ${variableOf(name)}. Make it a constant with a \`@tune\` comment.`,
    );
  return [
    Object.fromEntries(names.map((name) => [variableOf(name), String(params[name])])),
    warnings,
  ];
}

/** What the solver gets from seedbed or from its folder, and will not get from a judge. */
function missingOnJudge(
  program: CommandProgram,
  code: SolverCode,
  strings: ReadonlySet<string>,
  root: string,
): string[] {
  const args = solverArguments(program, code.program, root);
  const data = [...strings].filter(
    (name) =>
      /^[\w./-]+\.\w+$/.test(name) &&
      isFile(resolve(root, name)) &&
      !/\.h(pp)?$/.test(name) &&
      !code.files.includes(resolve(root, name)),
  );
  return [
    args.length > 0 &&
      `the solver is run with arguments (${args.join(" ")}), and a judge gives it none.`,
    data.length > 0 && `the code names ${data.join(", ")}, which the judge does not have.`,
  ].filter((warning) => warning !== false);
}

export function bundleProgram(
  program: CommandProgram,
  params: Params,
  store: Store,
  { leaveOut, opened = {}, ...choices }: BundleChoices,
): Promise<BundledProgram> {
  return SourceCopy.use(program, store, async (copy) => {
    const conditional =
      program.constants === undefined
        ? []
        : conditionalMarks(copy.code("bundled"), copy.root, params);
    const code = writeValuesIn(copy, program, params, "bundled");
    const own = code.files.filter((path) => !code.copiedFiles?.includes(path));
    const strings = stringsIn(own.map(readSource).join("\n"), code);
    const [variables, unread] = variablesFor(program, params, strings);
    const file = code.bundle({
      ...choices,
      variables,
      isLeftOut: (name) => leaveOut?.includes(name) ?? USUALLY_LEFT_OUT.test(name),
      opened: copy.addOpened(opened),
    });
    copy.checkRead(file.read);
    const untried = [
      ...file.lost,
      ...(strings.has("SEEDBED_TIME_LIMIT_MS") ? ["SEEDBED_TIME_LIMIT_MS"] : []),
    ];
    return {
      ...file,
      warnings: [
        ...conditional,
        ...unread,
        ...(file.warnings ?? []),
        ...(file.copies?.left ?? []).map(
          (name) =>
            `your copy of ${name} cannot go into the file, so the judge will use its own. Any change of yours in it is lost.`,
        ),
        ...missingOnJudge(program, code, strings, copy.root),
      ],
      untried:
        untried.length === 0
          ? []
          : [
              `a run has ${untried.join(", ")}, which the judge does not set. --check finds out whether that matters.`,
            ],
      language: code.language,
      comment: code.comment,
      files: code.files.map((path) => pathFrom(copy.root, path)),
      program: pathFrom(copy.root, code.program),
    };
  });
}
