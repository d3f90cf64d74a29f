import {
  appendFileSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { addTemplate } from "../config/init/add-template.ts";
import type { Draft } from "../config/init/draft.ts";
import { asDraft, readDraft } from "../config/init/draft.ts";
import { STARTER_FILE, STARTER_SOLVER } from "../config/init/starter.ts";
import type { Plan } from "../config/init/survey.ts";
import { survey } from "../config/init/survey.ts";
import { loadConfig, PAHCER_CONFIG } from "../config/load.ts";
import { RULE_NAMES } from "../config/rules/rules.ts";
import { DEFAULT_CONFIG } from "../model/defaults.ts";
import { UsageError, withFile } from "../model/errors.ts";
import type { InitResult } from "../model/folder-finding.ts";
import { checkOptions, optionsOf } from "../options/check.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { readSource } from "../programs/languages/source-text.ts";
import { readIfThere, readTextFile } from "../system/files/read-file.ts";

export type InitOptions = OptionsOf<"init">;

const textOf = (path: string): string | null =>
  existsSync(path) ? String(readIfThere(path)) : null;

function backUp(path: string): string {
  let backup = `${path}.old`;
  for (let number = 2; existsSync(backup); number++) backup = `${path}.old${number}`;
  withFile("write", backup, () => copyFileSync(path, backup, constants.COPYFILE_EXCL));
  return backup;
}

/** Writes those of the files that are not there yet, beside the config. Returns their paths. */
function writeNew(configPath: string, texts: Record<string, string>): string[] {
  return Object.entries(texts).flatMap(([name, text]) => {
    const path = join(dirname(configPath), name);
    if (existsSync(path)) return [];
    withFile("write", path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx" });
    });
    return path;
  });
}

/** Whether the options would change more of a config than a template does. */
function changesConfig(options: InitOptions): boolean {
  const names = [...RULE_NAMES, "statement", "site", "problem", "solver"] as const;
  return names.some((name) => options[name] !== undefined);
}

/** The empty solver that `init` writes in a folder with no code does not count. */
function hasSolver({ mainWords }: Draft, root: string): boolean {
  const isStarter =
    mainWords.includes(STARTER_FILE) && readSource(join(root, STARTER_FILE)) === STARTER_SOLVER;
  return mainWords.length > 0 && !isStarter;
}

/** Adds a template to the user's own config, whose bytes stay as they are. */
async function appendTemplate(path: string, template: string): Promise<InitResult> {
  // This refuses a config that has a fault.
  await loadConfig(path);
  const old = readTextFile(path);
  const { solver, files: others, table, findings } = addTemplate(template, path, old);
  const files = [path, ...writeNew(path, others)];
  withFile("write", path, () => appendFileSync(path, table));
  return { files, config: old + table, findings, missing: [], added: solver };
}

/** A template becomes `main` only if there is none yet. */
async function planFor(
  path: string,
  options: InitOptions,
  draft: Draft | null,
): Promise<Plan & { added?: string }> {
  const { template, ...rest } = options;
  const root = dirname(path);
  if (template === undefined || draft === null || !hasSolver(draft, root))
    return survey(root, options, draft);
  const plan: Plan = changesConfig(options)
    ? await survey(root, rest, draft)
    : { config: draft.body, others: {}, findings: [], missing: [] };
  const { solver, files, table, findings } = addTemplate(template, path, plan.config);
  return {
    config: plan.config + table,
    others: { ...plan.others, ...files },
    findings: [...plan.findings, ...findings],
    missing: plan.missing,
    added: solver,
  };
}

/** `seedbed init`: writes a config for the folder that it is in, and a solver if one is asked for or that folder has no code. */
export async function init(given: InitOptions = {}): Promise<InitResult> {
  const options = checkOptions(optionsOf(COMMANDS.init), given);
  const { config: path = DEFAULT_CONFIG, force = false, template } = options;
  if (template !== undefined && options.solver !== undefined)
    throw new UsageError("--template writes the solver, so it does not go with --solver");
  const old = textOf(path);
  const draft = old === null ? null : readDraft(old);
  const exists = new UsageError(
    `${path} exists already, and is left as it is. To write it again: seedbed init --force`,
  );
  if (old !== null && draft === null && !force) {
    if (template === undefined || changesConfig(options) || basename(path) === PAHCER_CONFIG)
      throw exists;
    return appendTemplate(path, template);
  }
  if (old === null && !force && options.config === undefined && existsSync(PAHCER_CONFIG)) {
    throw new UsageError(
      `\`seedbed run\` reads ${PAHCER_CONFIG} as it is. For a config of seedbed's own beside it: seedbed init --config ${DEFAULT_CONFIG}`,
    );
  }

  const { others, ...plan } = await planFor(path, options, force ? null : draft);
  const isDraft = plan.missing.length > 0 || (plan.added !== undefined && !changesConfig(options));
  const config = isDraft ? asDraft(plan.config) : plan.config;
  if (config === old && !force) throw exists;
  // The file is read again, since the user may have edited it while a question was open.
  const present = textOf(path);
  const isLost = present !== null && present !== config && (force || present !== old);
  const files = [path, ...writeNew(path, others)];
  const backup = isLost ? backUp(path) : undefined;
  withFile("write", path, () => writeFileSync(path, config));
  return { ...plan, files, config, backup };
}
