// The ways in which runs differ. Every figure and filter takes its order of levels from here.
import { catalog, header, parameterNamed, points, textOf, varying } from "data/findings";
import { distinct, least, most } from "data/lists";
import { count, levelText, listed, number, numbersIn, symbol } from "data/words";

const MOST_BINS = 20;
const MOST_SAMPLED_BINS = 8;

/** The axis whose levels number the points of a sample or a search. */
const NUMBERED = "sample";

/** Numbers rise, and so do lists of them, the shorter first. Other levels keep their order. */
export function inOrder(levels) {
  const keyed = levels.map((level) => [level, level === "" ? [] : numbersIn(level)]);
  if (keyed.some(([, numbers]) => !numbers)) return levels;
  const compare = (a, b) => a.length - b.length || (a.map((n, i) => n - b[i]).find(Boolean) ?? 0);
  return keyed.sort(([, a], [, b]) => compare(a, b)).map(([level]) => level);
}

function labelOf(members) {
  const brief = (level) =>
    level && Number.isFinite(Number(level)) ? number(Number(level)) : levelText(level);
  return members.length > 1
    ? `${brief(members[0])} – ${brief(members.at(-1))}`
    : levelText(members[0]);
}

/** Neighbouring levels share a bin if they are too many to draw. */
function dimension({ name, title, help }, levelOf, levels, mostBins = MOST_BINS) {
  const size = Math.min(mostBins, levels.length);
  const start = (bin) => Math.floor((bin * levels.length) / size);
  const bins = Array.from({ length: size }, (_, bin) => levels.slice(start(bin), start(bin + 1)));
  const binOfLevel = new Map(bins.flatMap((members, bin) => members.map((level) => [level, bin])));
  return {
    name,
    title,
    help,
    levels,
    levelOf,
    labels: bins.map(labelOf),
    binOf: (point) => binOfLevel.get(levelOf(point)),
  };
}

function ofAxis({ name, levels }, axis) {
  const levelOf = ({ place }) => levels[place.levels[axis]];
  const seen = new Set(points.map(levelOf));
  const stored = distinct(levels).filter((level) => seen.has(level));
  const term = parameterNamed(name) ?? { name, title: name.replaceAll("_", " ") };
  return { ...dimension(term, levelOf, inOrder(stored)), axis, listed: levels };
}

const ofParameter = (parameter, mostBins) =>
  dimension(
    parameter,
    ({ run }) => textOf(run.setting, parameter),
    inOrder(parameter.texts.toSorted()),
    mostBins,
  );

/** About eight values to a bin, so that chance explains little. */
const sampledBins = (values) =>
  values <= MOST_SAMPLED_BINS
    ? values
    : Math.max(2, Math.min(MOST_SAMPLED_BINS, Math.floor(values / 8)));

const varies = ({ levels }) => levels.length > 1;

/** Each has `axis`, its position in a place, and `listed`, its levels as the sweep file has them. */
export const everyAxis = catalog.axes.map(ofAxis).filter(({ name }) => name !== NUMBERED);

/** Those along which stored runs differ. */
export const axes = everyAxis.filter(varies);

export const sampled = varying
  .filter(({ name }) => catalog.sampled.includes(name))
  .map((parameter) => ofParameter(parameter, sampledBins(parameter.texts.length)));

export const dimensions = [...axes, ...sampled];

/** The parameters that vary because an arm, a preset or halving moves them. */
export const followers = varying
  .filter(({ name }) => name !== "arm" && !dimensions.some((other) => other.name === name))
  .map((parameter) => ofParameter(parameter));

export const seeds = dimension(
  { name: "seed", title: "seed", help: "draws the starting weights and the order of the rows" },
  ({ run }) => run.seed,
  catalog.seeds,
);

/** How long the runs on a rung of halving trained, such as "9 epochs". */
function budgetOf(rung) {
  const parameter = parameterNamed(header.budget);
  const there = points.filter(({ place }) => place.rung === rung);
  const values = distinct(there.map(({ run }) => Number(textOf(run.setting, parameter))));
  const longest = count(most(values), parameter.title.replace(/s$/, ""));
  return values.length > 1 ? `${least(values)} to ${longest}` : longest;
}

const rungs = distinct(points.map(({ place }) => place.rung)).sort((a, b) => b - a);

/** Whether halving has cut any run short. */
export const halved = rungs[0] > 0;

const budgetNames = new Map(halved ? rungs.map((rung) => [rung, budgetOf(rung)]) : []);

export const budgetName = (rung) => budgetNames.get(rung) ?? "full length";

export const budgets = dimension(
  { name: "budget", title: "budget", help: "how long halving let a run train" },
  ({ place }) => budgetName(place.rung),
  distinct(rungs.map(budgetName)),
);

/** All by which the reader can filter. */
export const facets = [...dimensions, budgets, seeds].filter(varies);

/** A point's levels, as pairs of a title and a value. */
export const levelsOf = (point, among = dimensions) =>
  among.map((each) => [each.title, levelText(each.levelOf(point))]);

/** As in "λM = 8, τ = 0.1". */
export const describe = (point, among = dimensions) =>
  among.map((each) => `${symbol(each)} = ${levelText(each.levelOf(point))}`).join(", ");

/** As in "weight decay λM = 8 and depth = 2". */
export const describeInFull = (point, among = dimensions) =>
  listed(levelsOf(point, among).map((pair) => pair.join(" = ")));
