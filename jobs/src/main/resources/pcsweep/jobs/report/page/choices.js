// The reader's choices. They live in the address, so that a link or a reload keeps them.
import { facets } from "data/dimensions";
import { findings, runWithId, scores } from "data/findings";
import { groups } from "data/lists";
import { everything, viewOf } from "data/view";

const read = () => new URLSearchParams(location.hash.slice(1));

let address = read();
const listeners = [];

/** The listener is told which keys changed, or nothing if any may have. */
export const onChange = (listener) => listeners.push(listener);

export const choice = (key) => address.get(key);
export const choices = (key) => address.getAll(key);

/** Gives each key its list of values. */
export function set(changes) {
  for (const [key, values] of Object.entries(changes)) {
    address.delete(key);
    values.forEach((value) => address.append(key, value));
  }
  history.replaceState(null, "", `#${address}`);
  listeners.forEach((listener) => listener(Object.keys(changes)));
}

export function toggle(key, value) {
  const others = choices(key).filter((each) => each !== value);
  set({ [key]: choices(key).includes(value) ? others : [...others, value] });
}

addEventListener("hashchange", () => {
  address = read();
  listeners.forEach((listener) => listener());
});

export const facetKey = ({ name }) => `only.${name}`;
export const boundKeys = ({ name }) => [`min.${name}`, `max.${name}`];
export const FILTER_KEYS = [...facets.map(facetKey), ...scores.flatMap(boundKeys)];

export function bound(key) {
  const value = parseFloat(choice(key));
  return Number.isFinite(value) ? value : null;
}

export const labelsOf = (facet) =>
  facet.labels.filter((label) => choices(facetKey(facet)).includes(label));

let filtered = { text: JSON.stringify(FILTER_KEYS.map(() => [])), view: everything };

function view() {
  const text = JSON.stringify(FILTER_KEYS.map(choices));
  if (text !== filtered.text) {
    const filter = {
      choices: facets
        .map((facet) => ({ facet, labels: labelsOf(facet) }))
        .filter(({ labels }) => labels.length),
      bounds: scores
        .map((score) => [score, ...boundKeys(score).map(bound)])
        .filter(([, low, high]) => low != null || high != null)
        .map(([score, low, high]) => ({ score, low, high })),
    };
    filtered = { text, view: viewOf(filter) };
  }
  return filtered.view;
}

/**
 * What the figures are to show. While the filter hides the chosen run, the best run that passes
 * takes its place; `chosen` is undefined if none does.
 */
export function scene() {
  const { points } = view();
  const pointOf = (id) => {
    const run = runWithId(id);
    return points.find((point) => point.run === run);
  };
  const ticked = new Set(choices("compare"));
  return {
    view: view(),
    chosen: pointOf(choice("run")) ?? pointOf(findings.gallery.opening) ?? points[0],
    compared: groups(
      points.filter(({ run }) => ticked.has(run.id)),
      ({ run }) => run,
    ).map(([point]) => point),
  };
}
