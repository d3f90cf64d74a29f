import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { scores, until } from "../support/project.ts";
import { CORES, casesOf, counting, holdingAllCores, SEEDS } from "../support/turns.ts";

describe("a second command", () => {
  it("takes turns for the cores, and says so", async () => {
    const project = counting();
    const first = await holdingAllCores(project);
    const second = project.start("run", ...SEEDS);
    await until(() => second.seen.stderr.includes("takes turns"));
    expect(project.journalled()).toBe(0);
    project.write({ go: "" });
    const cases = [...(await casesOf(first)), ...(await casesOf(second))];
    expect(cases).toHaveLength(4 * CORES);
    expect(Math.max(...scores(cases))).toBeLessThanOrEqual(CORES);
  });

  it("gets a turn before a long first command has ended", async () => {
    const project = counting();
    const first = project.start("run", "--seeds", "0-99999");
    await until(() => project.journalled() > 0);
    expect(await casesOf(project.start("run", "--seeds", "0", "--json"))).toHaveLength(1);
    expect(first.child.exitCode).toBeNull();
  });

  it("starts at once if it is given --jobs", async () => {
    const project = counting();
    await holdingAllCores(project);
    const second = project.start("run", ...SEEDS, "--jobs", "1");
    expect(scores(await casesOf(second))).toEqual(Array(2 * CORES).fill(CORES + 1));
    expect(second.seen.stderr).not.toContain("takes turns");
  });
});

it("compare warns of other --jobs", () => {
  const project = contest("echo $n");
  const [run] = project.json("run", "--seeds", "0-5", "--jobs", "1").runs;
  expect(project.cli("run", "--seeds", "0-5", "--jobs", "2").stderr).toContain("the same --jobs");
  expect(project.cli("compare").stderr).toContain(`${run.id} had --jobs 1`);
});
