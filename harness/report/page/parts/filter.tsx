import type { VNode } from "preact";
import { amend, parseAddress } from "../address.ts";

/** It has no text of its own, only the address's, so the box and the rows always agree. */
export function Filter(): VNode {
  const set = (where: string): void => amend({ where, page: "" });
  return (
    <input
      type="search"
      placeholder="7, TLE, n>=8 or score<100"
      aria-label="Filter"
      autocapitalize="off"
      value={parseAddress(location.hash).query.where ?? ""}
      onInput={(event) => set(event.currentTarget.value)}
      onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && set("")}
    />
  );
}
