import type { Config } from "../config/config.ts";
import { noConfig } from "../config/config.ts";
import { loadConfig } from "../config/load.ts";
import { UsageError } from "../model/errors.ts";
import { checkOptions, optionsOf } from "../options/check.ts";
import type { Command, ValuesOf } from "../options/commands.ts";
import type { CommonOptions } from "../options/shared.ts";
import { defaultsIn } from "../options/tables.ts";
import { presentJudgeVersion } from "../problems/judge-version.ts";
import { Store } from "../store/store.ts";
import { todaysProblem } from "./choose-problem/today.ts";
import { Workspace } from "./workspace.ts";

async function configFor(options: CommonOptions, need: Command["config"]): Promise<Config> {
  if (need === "none") return noConfig();
  if (need === "required") return loadConfig(options.config);
  try {
    const config = await loadConfig(options.config);
    const { path, folder, problem } = config;
    return need === "wanted" ? config : { ...noConfig(), path, folder, problem };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    options.onWarning?.(`${error.message}. This command goes on without the config.`);
    return { ...noConfig(), fault: error.message };
  }
}

/** Checks a command's options, and reads the config. */
export async function openWorkspace<Own extends Command>(
  command: Own,
  unchecked: ValuesOf<Own>,
): Promise<Workspace<ValuesOf<Own> & CommonOptions>> {
  const schema = optionsOf(command);
  const given = checkOptions(schema, unchecked as ValuesOf<Own> & CommonOptions);
  const config = await configFor(given, command.config);
  const store: Store = new Store(given.results, given.onWarning, (problem) =>
    presentJudgeVersion(problem, store),
  );
  store.today = todaysProblem(config, store);
  return new Workspace(config, store, given, { ...defaultsIn(config, schema), ...given });
}

/** Does some work in a workspace, and then ends all its processes. */
export async function inWorkspace<Own extends Command, Result>(
  command: Own,
  given: ValuesOf<Own>,
  work: (workspace: Workspace<ValuesOf<Own> & CommonOptions>) => Promise<Result>,
): Promise<Result> {
  const workspace = await openWorkspace(command, given);
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}
