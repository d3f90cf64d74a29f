/** The page's one state: a view, and what is chosen in it. It is written in the address, after `#`. */

export type Query = Readonly<Record<string, string | undefined>>;

export interface Address {
  readonly view: string;
  readonly query: Query;
}

/** A link to another view carries every choice along, except these. */
const PASSING = ["pin", "seed", "of", "beside", "web"];

export function parseAddress(hash: string): Address {
  const [path, ...search] = hash.split("?");
  const query = Object.fromEntries(new URLSearchParams(search.join("?")));
  return { view: path.slice("#/".length), query };
}

/** An empty value removes its key. */
export function linkFrom(address: Address, changes: Query, view = address.view): string {
  const kept = Object.entries(address.query).filter(
    ([key]) => view === address.view || !PASSING.includes(key),
  );
  const entries = Object.entries({ ...Object.fromEntries(kept), ...changes }).filter(
    (entry): entry is [string, string] => Boolean(entry[1]),
  );
  return `#/${view}${entries.length === 0 ? "" : `?${new URLSearchParams(entries)}`}`;
}

/** Changes the address at once, and adds no step to the browser's history. */
export function amend(changes: Query): void {
  const oldURL = location.href;
  history.replaceState(history.state, "", linkFrom(parseAddress(location.hash), changes));
  dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
}

export function go(changes: Query): void {
  location.assign(linkFrom(parseAddress(location.hash), changes));
}
