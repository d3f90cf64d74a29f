import { defineConfig } from "vitest/config";

const SHARED = {
  setupFiles: ["tests/support/setup.ts"],
  maxWorkers: "100%",
  isolate: false,
  testTimeout: 600_000,
  hookTimeout: 600_000,
};

/** The checks that need compilers, a browser, a server or the package registry. `.ci/run` installs those. */
export default defineConfig({
  test: {
    globalSetup: ["tests/support/global-setup.ts"],
    projects: [
      {
        test: {
          ...SHARED,
          name: "tools",
          include: [".ci/**/*.test.ts"],
          exclude: [".ci/examples"],
        },
      },
      {
        test: {
          ...SHARED,
          name: "without the helpers in C",
          include: ["tests/cli/{limits,testers}.test.ts", ".ci/processes/usage.test.ts"],
          env: { SEEDBED_NO_WAITER: "1" },
        },
      },
      {
        test: {
          ...SHARED,
          name: "firefox",
          include: [".ci/page/*.test.ts"],
          env: { SEEDBED_CI_BROWSER: "firefox" },
        },
      },
      {
        // The examples have real time limits, so nothing else runs beside them.
        test: {
          ...SHARED,
          name: "examples",
          include: [".ci/examples/*.test.ts"],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
