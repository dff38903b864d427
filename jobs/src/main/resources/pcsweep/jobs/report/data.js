// The findings that Findings.java wrote, and how numbers and settings are put into words.
import { byId, menu } from "dom";

export const findings = JSON.parse(byId("findings").textContent);
export const { header, scores, dimensions, listing } = findings;
export const { settings, runs } = listing;

export const scoreName = (score) => scores.all[score].name;

const share = ({ name }) => findings.shares[scores.y][name] ?? 0;

/** The dimensions, strongest first. */
export const ranked = dimensions.toSorted((a, b) => share(b) - share(a));

export const scoreMenu = (label, initial) =>
  menu(
    label,
    scores.present.map((score) => [score, scoreName(score)]),
    initial,
  );

export function number(value, digits = 4) {
  if (value == null) return "–";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const extreme = size > 0 && (size < 1e-4 || size >= 1e6);
  return (extreme ? rounded.toExponential() : String(rounded)).replace(/^-/, "−");
}

export const signed = (value) => (value > 0 ? "+" : "") + number(value, 3);

export const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const interval = ([mean, low, high], format = number) =>
  low == null ? format(mean) : `${format(mean)} (${format(low)} to ${format(high)})`;

const MEANINGS = {
  not_learned: "no better than always naming the largest class, or explaining little of its images",
  outdated: "an earlier release made the samples wrongly",
  not_settled: "the samples were still changing when generation ended",
};

export const warning = (word) => `${word}: ${MEANINGS[word]}`;

export const parameters = (setting) => listing.varying.map((name, i) => [name, setting.values[i]]);
