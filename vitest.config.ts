import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const alias = { "seedbed/search": source("solvers/search/index.ts") };

/** Vitest reads each imported name through a getter. In one bundle, a search runs several times faster. */
const bundleSearches = {
  name: "bundle-searches",
  async load(id: string) {
    if (!/\/tests\/(problems|search)\/[^/]+\.test\.ts$/.test(id)) return null;
    const { outputFiles } = await build({
      entryPoints: [id],
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      packages: "external",
      external: ["../support/project.ts"],
      sourcemap: "external",
      outfile: `${id}.js`,
      alias,
    });
    const [map, code] = outputFiles.map(({ text }) => text);
    return { code, map };
  },
};

export default defineConfig({
  plugins: [bundleSearches],
  resolve: { alias },
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: ["tests/support/global-setup.ts"],
    setupFiles: ["tests/support/setup.ts"],
    // One worker for each core. A worker keeps its modules from one file to the next.
    maxWorkers: "100%",
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
