import type { VNode } from "preact";
import { SCALES } from "../../../model/scale.ts";
import { formatNumber } from "../../../views/format.ts";
import { go } from "../address.ts";
import type { Page } from "../page.ts";
import { showing } from "../selection.ts";
import { Choice, type Option, plainOptions, useDraft } from "./basics.tsx";
import { listedRuns, RunChoice, RunTag } from "./run-tag.tsx";

function RunPicker({ page }: { page: Page }): VNode {
  const { address, catalogue } = page;
  const [draft, setDraft] = useDraft(page.runs.map(({ header }) => header.id).join());
  const ids = draft.split(",").filter(Boolean);
  const toggle = (id: string): void => {
    const next = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
    setDraft(next.join());
    go(showing(next, address, catalogue));
  };
  return (
    <details class="picker">
      <summary>
        Showing {ids.length} of {formatNumber(catalogue.runs.length)} runs
      </summary>
      <div>
        {listedRuns(page, ids).map((entry) => (
          <label key={entry.id}>
            <input
              type="checkbox"
              checked={ids.includes(entry.id)}
              disabled={draft === entry.id}
              onChange={() => toggle(entry.id)}
            />
            <RunTag page={page} entry={entry} />
          </label>
        ))}
      </div>
    </details>
  );
}

/** The baseline, the scale, and which runs are shown. */
export function RunControls({ page }: { page: Page }): VNode {
  const { address, catalogue, runs, scale } = page;
  const unset: Option[] = catalogue.scale === undefined ? [["", "not set"]] : [];
  const [baseline, ...others] = runs.map(({ header }) => header.id);
  // A run that is shown already changes places with the baseline.
  const setBaseline = (id: string): void =>
    go(
      showing(
        [id, ...others.map((other) => (other === id ? baseline : other))],
        address,
        catalogue,
      ),
    );
  const isFirstView = catalogue.shown.join() === [baseline, ...others].join();
  return (
    <div class="controls">
      <RunChoice page={page} label="Baseline" value={baseline} choose={setBaseline} />
      <Choice
        label="Scale"
        options={[...unset, ...plainOptions(SCALES)]}
        value={scale ?? ""}
        choose="scale"
      />
      <a
        class={isFirstView ? "chip on" : "chip"}
        href={page.link({ ...showing(catalogue.shown, address, catalogue), run: "" })}
      >
        Newest against best
      </a>
      <RunPicker page={page} />
    </div>
  );
}
