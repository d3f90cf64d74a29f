/** A setting is a solver's source with other values written into its marked constants, built as it stands. */

import type { Params } from "../../../contracts/index.ts";
import type { CommandProgram } from "../../model/task.ts";
import { rebuildableObjectsOf } from "../../model/task.ts";
import type { Store } from "../../store/store.ts";
import { pathFrom } from "../../system/files/folders.ts";
import { SourceCopy } from "../building/source-copy.ts";
import type { SolverCode } from "../languages/solver-code.ts";
import { readMarkedFiles, withValues } from "./read-marks.ts";

/** A warning for each constant that is given another value, on a line that a judge's compiler may skip. Call it before the values are written in. */
export function conditionalMarks(code: SolverCode, root: string, params: Params): string[] {
  return readMarkedFiles(code, root).flatMap((file) =>
    file.marks
      .filter(
        ({ constant, declaration }) =>
          params[constant.name] !== constant.value &&
          code.syntax.isConditional?.(file.code, declaration.start),
      )
      .map(
        ({ constant: { name, line } }) =>
          `${name}=${params[name]} is written into ${file.name}:${line}, which is under an #if. Make sure that the judge compiles that line.`,
      ),
  );
}

/** Writes the parameters' values into a copy, and returns its code. */
export function writeValuesIn(
  copy: SourceCopy,
  program: CommandProgram,
  params: Params,
  purpose: string,
): SolverCode {
  const code = copy.code(purpose);
  // A run from before the marks had a meaning has no such parameters.
  const files = program.constants === undefined ? [] : readMarkedFiles(code, copy.root);
  for (const file of files) {
    const text = withValues(file, params, code.syntax);
    if (text !== file.text) copy.write([[file.name, Buffer.from(text, "latin1")]]);
  }
  return code;
}

/** Builds the setting in a copy of the solver's folder, and stores it. */
export function buildSetting(
  program: CommandProgram,
  params: Params,
  store: Store,
): Promise<CommandProgram> {
  return SourceCopy.use(program, store, async (copy) => {
    const code = writeValuesIn(copy, program, params, "given other constants");
    await copy.build();
    const setting = copy.freeze(code);
    const name = pathFrom(copy.root, code.program);
    const changed =
      setting.constants?.marked.filter((each) => params[each.name] !== each.value) ?? [];
    if (
      changed.length > 0 &&
      setting.built?.includes(name) &&
      !(name in (setting.constants?.originals ?? {}))
    )
      for (const { name: constant, file, line } of changed)
        store.warn(
          `${constant} has no effect on the program: it is not used, or ${file}:${line} is in a part that the compiler skips.`,
        );
    return setting;
  });
}

/** The program, built again if it is a setting whose built files were pruned. */
export async function withBuiltFiles(
  program: CommandProgram,
  params: Params,
  store: Store,
): Promise<CommandProgram> {
  const isWhole = rebuildableObjectsOf(program).every((hash) => store.objects.has(hash));
  return isWhole ? program : buildSetting(program, params, store);
}
