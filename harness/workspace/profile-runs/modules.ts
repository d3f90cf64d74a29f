import type { Profiler } from "node:inspector";
import { join, relative } from "node:path";
import type { SavedProfile } from "../../model/profile.ts";
import { HOTTEST } from "../../model/profile.ts";
import type { RunHeader } from "../../model/run.ts";
import { MergedProfile } from "../../programs/module/profile.ts";
import type { Store } from "../../store/store.ts";
import { writeDurably } from "../../system/files/atomic.ts";
import { SourceLocator } from "../../system/threads/source-map.ts";

/** Gathers the profiles of the cases of modules, one for each run. */
export class ModuleProfiles {
  private readonly store: Store;
  private readonly merged = new Map<string, MergedProfile>();

  constructor(store: Store) {
    this.store = store;
  }

  readonly add = ({ id, program }: RunHeader, profile: Profiler.Profile): void => {
    if (program.kind !== "module") return;
    const merged =
      this.merged.get(id) ??
      new MergedProfile(new SourceLocator(String(this.store.objects.get(program.map))));
    this.merged.set(id, merged);
    merged.add(profile);
  };

  /** Null if no case of the run returned. */
  save({ id, label }: RunHeader): SavedProfile | null {
    const merged = this.merged.get(id);
    if (merged === undefined) return null;
    const file = relative(".", join(this.store.runFolder(id), "profile.cpuprofile"));
    writeDurably(file, JSON.stringify(merged.toCpuProfile()));
    return { run: id, label, file, functions: merged.hottest(HOTTEST) };
  }
}
