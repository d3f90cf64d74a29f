import type { Profiler, Runtime } from "node:inspector";
import type { HotFunction } from "../../model/profile.ts";
import { SCRIPT_NAME, type SourceLocator } from "../../system/threads/source-map.ts";

interface Node {
  readonly id: number;
  readonly callFrame: Runtime.CallFrame;
  readonly children: Map<string, Node>;
  microseconds: number;
}

/** Time in which the solver did not run, or the profiler itself did. */
const NOT_WORK = /^(\(root\)|\(idle\)|\(program\)) |^(startPart|savePart) seedbed:|node:inspector/;
const SAMPLE_MICROSECONDS = 1000;

const keyOf = ({ functionName, url, lineNumber }: Runtime.CallFrame): string =>
  `${functionName} ${url}:${lineNumber}`;

/** The profiles of a run's cases as one call tree, with places in the solver's source files. */
export class MergedProfile {
  private readonly locator: SourceLocator;
  private readonly nodes: Node[] = [];

  constructor(locator: SourceLocator) {
    this.locator = locator;
  }

  add({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile): void {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const root = this.nodes[0] ?? this.newNode(nodes[0].callFrame);
    const merged = new Map([[nodes[0].id, root]]);
    for (const [id, parent] of merged) {
      for (const child of byId.get(id)?.children ?? []) {
        const frame = this.inSource((byId.get(child) as Profiler.ProfileNode).callFrame);
        const node = parent.children.get(keyOf(frame)) ?? this.newNode(frame);
        parent.children.set(keyOf(frame), node);
        merged.set(child, node);
      }
    }
    samples.forEach((id, at) => {
      (merged.get(id) as Node).microseconds += timeDeltas[at + 1] ?? 0;
    });
  }

  /** By self time, which includes the functions that the compiler inlined. */
  hottest(count: number): HotFunction[] {
    const functions = new Map<string, HotFunction>();
    let total = 0;
    for (const { callFrame, microseconds } of this.nodes) {
      const key = keyOf(callFrame);
      if (NOT_WORK.test(key) || microseconds <= 0) continue;
      const { functionName, url, lineNumber } = callFrame;
      const place = url === "" ? { file: null, line: null } : { file: url, line: lineNumber + 1 };
      const entry = functions.get(key) ?? {
        name: functionName || "(anonymous)",
        ...place,
        selfMs: 0,
        share: 0,
      };
      entry.selfMs += microseconds / 1000;
      total += microseconds / 1000;
      functions.set(key, entry);
    }
    const sorted = [...functions.values()].sort((a, b) => b.selfMs - a.selfMs).slice(0, count);
    return sorted.map((entry) => ({ ...entry, share: entry.selfMs / total }));
  }

  /** A `.cpuprofile`. Its samples are in the order of the call tree, not of time. */
  toCpuProfile(): Profiler.Profile {
    const hits = (node: Node): number =>
      Math.max(0, Math.round(node.microseconds / SAMPLE_MICROSECONDS));
    const samples = this.nodes.flatMap((node) => Array<number>(hits(node)).fill(node.id));
    return {
      nodes: this.nodes.map((node) => ({
        id: node.id,
        callFrame: node.callFrame,
        hitCount: hits(node),
        children: [...node.children.values()].map(({ id }) => id),
      })),
      startTime: 0,
      endTime: samples.length * SAMPLE_MICROSECONDS,
      samples,
      timeDeltas: samples.map(() => SAMPLE_MICROSECONDS),
    };
  }

  private newNode(callFrame: Runtime.CallFrame): Node {
    const node = { id: this.nodes.length + 1, callFrame, children: new Map(), microseconds: 0 };
    this.nodes.push(node);
    return node;
  }

  private inSource(frame: Runtime.CallFrame): Runtime.CallFrame {
    if (frame.url !== SCRIPT_NAME) return frame;
    const place = this.locator.locate(frame.lineNumber, frame.columnNumber);
    if (place === null) return { ...frame, functionName: "(top level)", url: "" };
    return {
      ...frame,
      scriptId: "0",
      url: place.file,
      lineNumber: place.line - 1,
      columnNumber: 0,
    };
  }
}
