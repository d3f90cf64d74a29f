import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);

/** The folder that seedbed is installed in. */
export const PACKAGE_ROOT: string = dirname(require.resolve("seedbed/package.json"));

export const VERSION: string = (require("seedbed/package.json") as { version: string }).version;
