import { formatLimit } from "../../model/units.ts";
import { bundle } from "../../operations/bundle/index.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderBundleCheck } from "../../views/bundle-check.ts";
import { plural } from "../../views/format.ts";
import { EXIT } from "../exit-codes.ts";
import { interruptibly } from "../follow.ts";
import { print, printJson, say } from "../terminal.ts";

export default async function bundleCommand(
  options: Typed<"bundle">,
  printing: Printing,
): Promise<void> {
  const { out } = options;
  const {
    bytes: { length: bytes },
    params,
    timeMs,
    steps,
    language,
    site,
    written,
    run,
    check,
  } = await interruptibly((signal) => bundle({ ...options, signal }));
  if (check?.passed === false) process.exitCode = EXIT.verdict;
  if (printing.json)
    return printJson({
      file: out,
      bytes,
      params,
      timeLimitMs: timeMs,
      steps,
      language,
      site,
      written,
      run,
      check,
    });
  const limit = steps === null ? `a time limit of ${formatLimit(timeMs)}` : plural(steps, "step");
  const origin =
    run === null ? `${language}; this version has no run` : `${language}, from run ${run}`;
  if (check !== undefined) await print(renderBundleCheck(check, printing.verbose));
  say(
    `Wrote ${out} (${Math.ceil(bytes / 1024)} KiB), ${language === "JavaScript" ? `for ${limit}` : `in ${origin}`}.`,
  );
  if (written.length > 0) say(`Written into it, from the build: ${written.join(", ")}`);
}
