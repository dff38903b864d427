// Samples of a table: a line for each feature, under its name and on its own scale.
import { pictures } from "data/findings";
import { distinct, least, most } from "data/lists";
import { count, number } from "data/words";
import { kind, MARKS } from "figures/key";
import { cut, drawing, GRAY, shape, text, widest } from "figures/svg";

const MOST_FEATURES = 60;
const ROW = 24;
const END_LABEL = 52;
const NARROWEST_PANEL = 420;

export const vectorsOf = (picture) => picture?.vectors ?? [];
export const featureName = (data, i) => pictures.features[data]?.[i] ?? `x${i}`;

const shown = ({ picture, real }) => [...vectorsOf(real), ...vectorsOf(picture)];

export const classesOf = (panels) => distinct(panels.flatMap(shown).map(({ label }) => label));

/** Whether class means and their spreads stand in for real rows. */
export const isSummarized = (panels) => panels.flatMap(shown).some(({ spread }) => spread);

/** A feature's value or, for a class mean, one standard deviation to either side of it. */
export const reachOf = ({ values, spread }, i) =>
  [-1, 1].map((side) => values[i] + side * (spread?.[i] ?? 0));

/** Draws the panels side by side, or one below the other. */
export function columns(panels, width) {
  const labels = classesOf(panels);
  const scales = panels.map(({ data }) => features(panels.filter((other) => other.data === data)));
  const size = most(scales.map((each) => each.length));
  const lines = Math.min(size, MOST_FEATURES);
  const across = Math.min(panels.length, Math.max(1, Math.floor(width / NARROWEST_PANEL)));
  const [stepX, stepY] = [width / across, (lines + 1.5) * ROW];
  const drawn = panels.map((one, i) => {
    const corner = [(i % across) * stepX, Math.floor(i / across) * stepY];
    const parts = panel(one, stepX, scales[i].slice(0, lines), labels);
    return shape("g", { transform: `translate(${corner})` }, parts);
  });
  const real = isSummarized(panels) ? "class mean, ± one standard deviation" : "real";
  return {
    picture: drawing(width, Math.ceil(panels.length / across) * stepY, drawn),
    key: [
      ...labels.map((label, c) => ({ mark: "circle", color: kind(c), label })),
      ...(panels.some((each) => each.real) ? [{ mark: "ring", label: real }] : []),
      { mark: "diamond", label: "generated" },
    ],
    caption: [
      "Each feature has its own scale.",
      size > lines && `Not shown: ${count(size - lines, "more feature")}.`,
    ],
  };
}

/** The name and range of each feature, over panels that show one data set. */
function features(panels) {
  const vectors = panels.flatMap(shown);
  return (vectors[0]?.values ?? []).map((_, i) => {
    const values = vectors.flatMap((vector) => reachOf(vector, i));
    return { name: featureName(panels[0].data, i), low: least(values), high: most(values) };
  });
}

function panel({ caption, picture, real, absence }, width, scales, labels) {
  const names = Math.min(widest(scales.map(({ name }) => name)), width / 4);
  const [left, right] = [names + END_LABEL + 10, width - END_LABEL - 10];
  const end = { fill: GRAY, "font-size": 11 };
  const title = vectorsOf(picture).length ? caption : `${caption}: ${absence}`;
  const lines = scales.flatMap(({ name, low, high }, i) => {
    const middle = (i + 1.5) * ROW;
    const x = (value) => left + (right - left) * (high > low ? (value - low) / (high - low) : 0.5);
    const marks = (source, mark) =>
      vectorsOf(source).map((vector) => {
        const c = labels.indexOf(vector.label);
        // Classes lie a little apart, so that their spreads do not hide each other.
        const y = middle + 10 * ((c + 0.5) / labels.length - 0.5);
        const [x1, x2] = reachOf(vector, i).map(x);
        const spread = vector.spread && shape("line", { x1, x2, y1: y, y2: y, stroke: kind(c) });
        return [spread, mark(x(vector.values[i]), y, kind(c))];
      });
    return [
      text(0, middle, cut(name, names + 1)),
      text(left - 10, middle, number(low), { ...end, "text-anchor": "end" }),
      text(right + 10, middle, number(high), end),
      shape("line", { x1: left, x2: right, y1: middle, y2: middle, stroke: GRAY, opacity: 0.25 }),
      marks(picture, MARKS.diamond),
      marks(real, MARKS.ring),
    ];
  });
  return [text(0, ROW / 2, cut(title, width - 20), { "font-weight": "bold" }), lines];
}
