import { configPathFor } from "../config/load.ts";
import { COMMANDS } from "../options/commands.ts";
import type { CommonOptions } from "../options/shared.ts";
import { isLocked } from "../store/run-lock.ts";
import { stampOfStudy, studyIds } from "../store/studies.ts";
import { stampOf } from "../system/files/hash.ts";
import { openWorkspace } from "../workspace/open.ts";
import { Workspace } from "../workspace/workspace.ts";
import { Results, shortStamp } from "./results.ts";

function configStamp({ config }: CommonOptions): string {
  const path = configPathFor(config);
  return path === undefined ? "" : `${path} ${stampOf(path)}`;
}

/** Follows a results folder and its config while they change. */
export class LiveResults {
  private workspace: Workspace;
  private configStamp: string;
  private latest: { files: string; results: Results } | null = null;
  private checking: Promise<string> | null = null;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    workspace.store.stopSavingIndex();
    this.configStamp = configStamp(workspace.options);
  }

  get folder(): string {
    return this.workspace.store.folder;
  }

  /** Reads whatever has changed, and returns a text that changes whenever anything does. */
  refresh(): Promise<string> {
    this.checking ??= this.check().finally(() => {
      this.checking = null;
    });
    return this.checking;
  }

  /** As they were at the last `refresh`. */
  async results(): Promise<Results> {
    if (this.latest === null) await this.refresh();
    return (this.latest as { results: Results }).results;
  }

  /** A workspace with job slots of its own, so that a slow tool delays nothing else. The caller closes it. */
  ownWorkspace(): Workspace {
    const { config, store, given, options } = this.workspace;
    return new Workspace(config, store, given, options);
  }

  close(): Promise<void> {
    return this.workspace.close();
  }

  private async check(): Promise<string> {
    await this.followConfig();
    const { store } = this.workspace;
    const stamps = new Map(store.runIds().map((id) => [id, store.stampOf(id)]));
    const studies = studyIds(store).map((id) => stampOfStudy(store, id));
    const files = shortStamp(JSON.stringify([this.configStamp, [...stamps], studies]));
    // A run that is killed changes no file.
    const isSame = ({ unfinished, running }: Results): boolean =>
      unfinished.every((id) => running.has(id) === isLocked(store.runFolder(id)));
    if (this.latest?.files !== files || !isSame(this.latest.results)) {
      const ofRun = (id: string): string => shortStamp(`${this.configStamp} ${stamps.get(id)}`);
      this.latest = { files, results: await Results.read(this.workspace, ofRun) };
    }
    return `${files} ${[...this.latest.results.running]}`;
  }

  private async followConfig(): Promise<void> {
    const { options } = this.workspace;
    const stamp = configStamp(options);
    if (stamp === this.configStamp) return;
    const old = this.workspace;
    this.workspace = await openWorkspace(COMMANDS.view, options);
    this.workspace.store.stopSavingIndex();
    this.configStamp = stamp;
    await old.close();
  }
}
