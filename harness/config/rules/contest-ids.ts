/** Finds which of AtCoder's contests a text is about. */

/** An id has a digit or a hyphen, unlike the site's own folders, such as `assets`. */
const LINK = /(?:img\.atcoder\.jp|atcoder\.jp\/contests)\/([a-z]*[\d-][\w-]*)/gi;
const NAME = /(?<![a-z])(?:ahc[-_ ]?|AtCoder Heuristic Contest )(\d{3})(?!\d)/gi;

/** The ids in its links. */
export function contestsLinked(text: string): string[] {
  return [...new Set([...text.matchAll(LINK)].map(([, id]) => id.toLowerCase()))];
}

/** The ids of the AHCs that it names, with a link or without. */
export function contestsNamed(text: string): string[] {
  return [...new Set([...text.matchAll(NAME)].map(([, number]) => `ahc${number}`))];
}
