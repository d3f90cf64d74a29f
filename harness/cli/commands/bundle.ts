import { formatLimit } from "../../model/units.ts";
import { bundle } from "../../operations/bundle.ts";
import { renderBundleCheck } from "../../views/bundle-check.ts";
import { plural } from "../../views/format.ts";
import { EXIT } from "../exit-codes.ts";
import { interruptibly } from "../follow.ts";
import type { Flags } from "../options.ts";
import { limitOptions, print, printJson, say, workspaceOptions } from "../terminal.ts";

export default async function bundleCommand(
  solver: string,
  flags: Flags & { out: string; check?: boolean; force?: boolean },
): Promise<void> {
  const { out, seeds } = flags;
  const options = {
    ...workspaceOptions(flags),
    ...limitOptions(flags),
    solver,
    out,
    seeds,
    check: flags.check,
    force: flags.force,
  };
  const { code, params, timeMs, steps, language, run, check } = await interruptibly((signal) =>
    bundle({ ...options, signal }),
  );
  const bytes = Buffer.byteLength(code);
  if (check?.passed === false) process.exitCode = EXIT.verdict;
  if (flags.json)
    return printJson({
      file: out,
      bytes,
      params,
      timeLimitMs: timeMs,
      steps,
      language,
      run,
      check,
    });
  const limit = steps === null ? `a time limit of ${formatLimit(timeMs)}` : plural(steps, "step");
  const origin =
    run === null ? `${language}; this version has no run` : `${language}, from run ${run}`;
  say(
    `Wrote ${out} (${Math.ceil(bytes / 1024)} KiB), ${language === "JavaScript" ? `for ${limit}` : `in ${origin}`}.`,
  );
  if (check !== undefined) await print(renderBundleCheck(check));
}
