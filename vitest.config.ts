import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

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

/** The files that run commands are the long ones. With those first, all workers end at about the same time. */
class CommandsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const runsCommands = ({ moduleId }: TestSpecification): number =>
      Number(/\/(cli|store|release)\/[^/]+$/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => runsCommands(b) - runsCommands(a));
  }
}

export default defineConfig({
  plugins: [bundleSearches],
  resolve: { alias },
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: ["tests/support/global-setup.ts"],
    setupFiles: ["tests/support/setup.ts"],
    sequence: { sequencer: CommandsFirst },
    // One more worker than cores, because tests also wait for time limits and for the disk.
    maxWorkers: availableParallelism() + 1,
    // A worker keeps its modules from one file to the next.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
