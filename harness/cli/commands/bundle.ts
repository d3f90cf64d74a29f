import { existsSync, realpathSync } from "node:fs";
import { UsageError } from "../../errors.ts";
import { bundle } from "../../solvers/bundle.ts";
import { writeDurably } from "../../store/atomic.ts";
import { formatLimit, plural } from "../../views/format.ts";
import { limitOptions, placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { printJson, say } from "../terminal.ts";

export default async function bundleCommand(
  solver: string,
  flags: Flags & { out: string },
): Promise<void> {
  const { out } = flags;
  const { code, files, params, timeMs, steps } = await bundle({
    ...placeOptions(flags),
    ...limitOptions(flags),
    solver,
  });
  if (existsSync(out) && files.includes(realpathSync(out))) {
    throw new UsageError(`${out} is a source file of the solver; choose another --out`);
  }
  writeDurably(out, code);
  const bytes = Buffer.byteLength(code);
  if (flags.json) return printJson({ file: out, bytes, params, timeLimitMs: timeMs, steps });
  const limit = steps === null ? `a time limit of ${formatLimit(timeMs)}` : plural(steps, "step");
  say(`Wrote ${out} (${Math.ceil(bytes / 1024)} KiB), for ${limit}.`);
}
