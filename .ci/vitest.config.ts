import { defineConfig } from "vitest/config";

/** Checks that need the package registry or a fresh clone, and so are no part of `npm test`. */
export default defineConfig({
  test: {
    include: [".ci/*.test.ts"],
    testTimeout: 900_000,
    globalSetup: ["tests/support/global-setup.ts"],
  },
});
