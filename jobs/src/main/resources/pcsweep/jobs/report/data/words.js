// How numbers, levels and terms are put into words.
import { header } from "data/findings";
import { distinct } from "data/lists";

export function number(value, digits = 4) {
  if (value == null) return "–";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const extreme = size > 0 && (size < 1e-4 || size >= 1e6);
  return (extreme ? rounded.toExponential() : String(rounded)).replace(/^-/, "−");
}

export const signed = (value, digits = 3) => (value > 0 ? "+" : "") + number(value, digits);

export const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

export const thousands = (n) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (n, noun) => `${thousands(n)} ${noun}${n === 1 ? "" : "s"}`;

/** With enough digits to tell its ends apart. */
export function interval({ mean, low, high }, format = number) {
  if (low == null || format(low, 6) === format(high, 6)) return format(mean);
  const digits = [3, 4, 5].find((n) => format(low, n) !== format(high, n)) ?? 4;
  return `${format(mean, digits)} (${format(low, digits)} to ${format(high, digits)})`;
}

export const listed = (words, last = "and") =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}` : words.join("");

export const capital = (words) => words.replace(/^[a-z]/, (letter) => letter.toUpperCase());

/** The numbers in a level such as 0.5 or [64,64]; null for any other level. */
export function numbersIn(level) {
  const items = level === "[]" ? [] : level.replace(/^\[(.*)]$/, "$1").split(",");
  return items.every((item) => item.trim() && Number.isFinite(Number(item)))
    ? items.map(Number)
    : null;
}

/** A parameter's value, in which many equal layers are counted and not listed. */
export function levelText(level) {
  const sizes = numbersIn(level) ?? [];
  if (sizes.length > 3 && distinct(sizes).length === 1) return `${sizes.length} × [${sizes[0]}]`;
  return level || "unused";
}

/** A title without the words before its symbol, where there is little room: λM, or depth. */
export const symbol = ({ title }) => title.match(/ ([α-ω]\w?)$/)?.[1] ?? title;

export const direction = ({ better }) =>
  ({ HIGHER: "higher is better", LOWER: "lower is better" })[better];

/** What to write along a score's axis. */
export const axisTitle = (term) => term.title + (direction(term) ? ` (${direction(term)})` : "");

/** What each warning says of a run. */
export const WARNINGS = {
  not_learned: "did not learn",
  not_settled: "did not settle",
  outdated: "had samples made wrongly",
};

/** Why a setting of full length is not eligible to lead. */
export const BARRED = "had a run that did not learn or whose samples are outdated";

export const WARNING_MEANINGS = {
  not_learned:
    header.model === "pcn"
      ? "no better than always naming the largest class"
      : "explaining under half of the variance of the images",
  not_settled: "the samples were still changing when generation ended",
  outdated: "by an earlier release",
};

/** A part of a sentence that is to be stressed. */
export const strong = (words) => ({ strong: words });
