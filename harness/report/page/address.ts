/** The page's one state: a view, and what is chosen in it. It is written in the address, after `#`. */

export type Query = Readonly<Record<string, string | undefined>>;

export interface Address {
  readonly view: string;
  readonly query: Query;
}

/** What a link to another view carries along. */
const LASTING = ["problem", "base", "runs", "after", "scale"];

export function parseAddress(hash: string): Address {
  const [path, ...search] = hash.split("?");
  const query = Object.fromEntries(new URLSearchParams(search.join("?")));
  return { view: path.slice("#/".length), query };
}

/** An empty value removes its key. */
export function linkFrom(address: Address, changes: Query, view = address.view): string {
  const kept = Object.entries(address.query).filter(
    ([key]) => view === address.view || LASTING.includes(key),
  );
  const entries = Object.entries({ ...Object.fromEntries(kept), ...changes }).filter(
    (entry): entry is [string, string] => Boolean(entry[1]),
  );
  return `#/${view}${entries.length === 0 ? "" : `?${new URLSearchParams(entries)}`}`;
}

export function go(changes: Query): void {
  location.assign(linkFrom(parseAddress(location.hash), changes));
}
