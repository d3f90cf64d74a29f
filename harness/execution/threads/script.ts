import { Locator } from "../../solvers/source-map.ts";
import type { Script } from "../../store/format.ts";
import type { Objects } from "../../store/objects.ts";

/** A compiled module, in memory. */
export class LoadedScript {
  readonly hash: string;
  readonly code: string;
  private readonly map: string;
  private cachedLocator: Locator | null = null;

  constructor(hash: string, code: string, map: string) {
    this.hash = hash;
    this.code = code;
    this.map = map;
  }

  static from(objects: Objects, { code, map }: Script): LoadedScript {
    return new LoadedScript(code, objects.get(code).toString(), objects.get(map).toString());
  }

  get locator(): Locator {
    this.cachedLocator ??= new Locator(this.map);
    return this.cachedLocator;
  }
}
