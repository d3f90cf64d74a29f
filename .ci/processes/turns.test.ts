import { expect, it } from "vitest";
import { until } from "../../tests/support/project.ts";
import { CORES, casesOf, counting, holdingAllCores, SEEDS } from "../../tests/support/turns.ts";

it.each(["SIGKILL", "SIGSTOP"])(
  "a second command gets the cores of a command after %s",
  async (signal) => {
    const project = counting();
    const first = await holdingAllCores(project);
    const second = project.start("run", ...SEEDS);
    await until(() => second.seen.stderr.includes("takes turns"));
    first.child.kill(signal);
    expect(await casesOf(second)).toHaveLength(2 * CORES);
  },
);
