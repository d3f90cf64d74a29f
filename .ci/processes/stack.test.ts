import { describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { solver } from "../../tests/support/project.ts";

const one = (project, ...flags) =>
  project.cases("run", "--seeds", "0", "--time-limit", "2m", ...flags)[0];

describe("the stack", () => {
  it("holds a deep recursion, and is named when it overflows", () => {
    const project = contest("exec ./deep", {
      entry: 'build = ["cc", "-o", "deep", "deep.c"]',
      files: {
        "deep.c":
          '#include <stdio.h>\nint down(int n) { volatile char pad[100]; pad[0] = 1; return n ? down(n - 1) + pad[0] : 0; }\nint main(void) { printf("%d\\n", down(300000)); }',
      },
    });
    expect(one(project).score).toBe(300_000);
    expect(one(project, "--memory-limit", "20MB")).toMatchObject({
      verdict: "RE",
      message: expect.stringContaining("its stack of 20 MB overflowed"),
    });
  });

  const DEEP = "const down = (n) => (n ? down(n - 1) + 1 : 0);";

  it("holds a deep recursion of a module", () => {
    const project = contest("", {
      files: { "s.ts": solver("return String(down(500000));", DEEP) },
    });
    expect(one(project, "s.ts").score).toBe(500_000);
    expect(one(project, "s.ts", "--stack-limit", "2MB").message).toContain("call stack");
  });

  it("holds one of a Node program, which may be in TypeScript", () => {
    const project = contest("", {
      files: {
        "main.ts": `import { depth } from "./depth.ts"; ${DEEP} console.log(down(depth as number));`,
        "depth.ts": "export const depth = 500000;",
      },
    });
    project.write({
      "seedbed.toml": project.read("seedbed.toml").replace('"sh", "main.sh"', '"node", "main.ts"'),
    });
    expect(one(project).score).toBe(500_000);
  });
});
