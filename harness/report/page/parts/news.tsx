import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { studyTitleOf } from "../names.ts";
import type { Page } from "../page.ts";
import { newestChoice } from "../selection.ts";

/** A view keeps its run or study when a newer one comes. This offers the newer one, and moves nothing. */
export function News({ page }: { page: Page }): VNode | null {
  const { address, catalogue, query } = page;
  const [closed, setClosed] = useState<string>();
  const id = newestChoice(address, catalogue);
  const isNews = ![undefined, query.pin, page.chosenId, closed].includes(id);
  if (!isNews || query.pin === undefined || address.view === "case") return null;
  const [run, study] = [page.entry(id), catalogue.studies.find((each) => each.id === id)];
  const choice = study
    ? { study: "" }
    : address.view === "history"
      ? { to: id, from: "" }
      : { run: "" };
  return (
    <aside class="news">
      <a href={page.link({ ...choice, pin: id })}>
        New: {study ? studyTitleOf(study) : run && page.nameOf(run)}. Show it
      </a>
      <button type="button" aria-label="Close" onClick={() => setClosed(id)}>
        ×
      </button>
    </aside>
  );
}
