/** The words of a saved page, of Markdown or of plain text. */

import { convert } from "html-to-text";

/** Outside HTML, `<` is also "less than", and must not hide the text after it. */
const NOT_A_TAG = /<(?!!|\/?[a-z][\w:-]*(\s*\/?>|\s+[\w:-]+(\s+[\w:-]+)*\s*=))/gi;
const EMPHASIS_AND_INVISIBLE = /[*`$]|\b_+|_+\b|\p{Cf}/gu;

/** Lines without tags, scripts, emphasis, list signs or double spaces. */
export function pageText(source: string): string {
  const text = convert(source.replace(/\r\n?/g, "\n").replace(NOT_A_TAG, "&lt;"), {
    wordwrap: false,
    preserveNewlines: true,
    limits: { maxDepth: 500 },
    selectors: [
      { selector: "a", options: { ignoreHref: true } },
      { selector: "img", format: "skip" },
    ],
  });
  return text
    .normalize("NFKC")
    .replace(EMPHASIS_AND_INVISIBLE, "")
    .replace(/[^\S\n]+/g, " ")
    .replace(/^[-#> ]+| $/gm, "");
}

/** The same without TeX and white space, which differ between the ways of saving a page. */
export function squeezed(text: string): string {
  return text.replace(/\\[a-z]+|[\\{}\s]/gi, "");
}
