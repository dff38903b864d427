// Samples of few features among the real clusters, as in the paper's Figure 3, and long vectors
// without names as profiles.
import { pictures } from "data/findings";
import { distinct, known, mean, most, sum } from "data/lists";
import { count, number } from "data/words";
import { numberAxis, segments, span } from "figures/chart";
import { classesOf, featureName, isSummarized, reachOf, vectorsOf } from "figures/columns";
import { kind } from "figures/key";
import { cut, GRAY, INK } from "figures/svg";

const ofClass = (picture, name) => vectorsOf(picture).filter(({ label }) => label === name);

/** The middle of a class's real rows; undefined if the page has none. */
function centerOf(real, name) {
  const rows = ofClass(real, name);
  return rows[0]?.values.map((_, i) => mean(rows.map(({ values }) => values[i])));
}

/** How far some runs' samples lie from the middles of their classes, in some features. */
const misses = (some, real, features) =>
  some.flatMap(vectorsOf).flatMap(({ label, values }) => {
    const center = centerOf(real, label);
    return center ? [Math.hypot(...features.map((k) => values[k] - center[k]))] : [];
  });

/** For data of three features, the planes to choose from. The one that hides least comes first. */
function planesOfData() {
  const all = Object.values(pictures.byRun).filter(
    (picture) => picture.vectors[0]?.values.length === 3,
  );
  const [data, real] =
    Object.entries(pictures.examples).find(([, each]) => each.vectors[0]?.values.length === 3) ??
    [];
  const plane = (pair) => ({
    pair,
    name: pair.join("-"),
    title: pair.map((k) => featureName(data, k)).join(", "),
    miss: sum(misses(all, real, pair).map(Math.log1p)),
  });
  return all.length
    ? [
        [0, 1],
        [0, 2],
        [1, 2],
      ]
        .map(plane)
        .sort((a, b) => b.miss - a.miss)
    : [];
}

export const planes = planesOfData();

const picturesOf = ({ repeats }) => known(repeats.map(({ picture }) => picture));

/** One range for all panels. A sample that has run away must not shrink the clusters to a dot. */
function extent(panels, feature) {
  const of = (some) => some.flatMap(vectorsOf).flatMap((each) => reachOf(each, feature));
  const real = of(distinct(panels.map((panel) => panel.real)));
  const reach = real.length ? 3 * most(real.map(Math.abs)) : Infinity;
  const near = of(panels.flatMap(picturesOf)).filter((value) => Math.abs(value) <= reach);
  return span([...real, ...near]);
}

/** What became of a panel's runs, such as "misses by 0.8; 2 of 20 diverged". */
function outcome(panel, size) {
  const { repeats, real } = panel;
  const distances = misses(picturesOf(panel), real, [...Array(size).keys()]).sort((a, b) => a - b);
  const diverged = repeats.filter((run) => run.diverged).length;
  const absent = repeats.filter(({ picture }) => !picture).length;
  const share = (some) =>
    repeats.length > 1 ? `${some} of ${count(repeats.length, "seed")} ` : "";
  return [
    distances.length && `median miss ${number(distances[Math.floor(distances.length / 2)], 2)}`,
    diverged && `${share(diverged)}diverged`,
    absent && `${share(absent)}not in this page`,
  ].filter(Boolean);
}

export function plots(panels, size, plane, width) {
  const pair = size === 2 ? [0, 1] : size === 3 ? plane.pair : null;
  const labels = classesOf(panels);
  const across = Math.min(panels.length, Math.max(1, Math.floor(width / 230)));
  const step = width / across;
  const titles = panels.map((panel) => [panel.caption, ...(pair ? outcome(panel, size) : [])]);
  const head = 16 * most(titles.map((lines) => lines.length)) + 14;
  const side = Math.min(step - 66, 270);
  const height = head + side + 46;
  const corner = (i) => ({
    left: (i % across) * step + 52,
    top: Math.floor(i / across) * height + head,
  });
  const ranges = pair?.map((feature) => extent(panels, feature));
  const axes = (k, name, nameGap) =>
    panels.map(({ data }, gridIndex) =>
      numberAxis(pair ? featureName(data, pair[k]) : name, { gridIndex, nameGap, ...ranges?.[k] }),
    );
  const series = panels.flatMap((panel, i) =>
    labels.flatMap((name, c) =>
      (pair ? points(panel, name, kind(c), pair, ranges) : profiles(panel, name)).map((each) => ({
        color: kind(c),
        xAxisIndex: i,
        yAxisIndex: i,
        silent: true,
        ...each,
      })),
    ),
  );
  const hasRepeats = Boolean(pair) && panels.some(({ repeats }) => repeats.length > 1);
  return {
    hasRepeats,
    height: Math.ceil(panels.length / across) * height,
    chart: {
      title: titles.map((lines, i) => ({
        text: lines.map((line) => cut(line, step - 20)).join("\n"),
        left: corner(i).left - 36,
        top: corner(i).top - head,
        textStyle: { fontSize: 13, lineHeight: 16, fontWeight: "normal", color: INK },
      })),
      grid: panels.map((_, i) => ({ ...corner(i), width: step - 66, height: side })),
      xAxis: axes(0, "feature", 24),
      yAxis: axes(1, "value", 36),
      series,
    },
    key: [
      ...labels.map((label, c) => ({ mark: "circle", color: kind(c), label: `class ${label}` })),
      ...marksOf(panels, pair, series),
    ],
    caption: [
      hasRepeats && "Each seed has a sample of each class.",
      pair &&
        panels.some(({ real }) => real) &&
        "A line joins a sample to the middle of its class, and the miss is that distance in all features.",
    ],
  };
}

function marksOf(panels, pair, series) {
  const real = isSummarized(panels) ? "class mean" : "real";
  if (!pair)
    return [
      { mark: "dotted", label: real },
      { mark: "line", label: "generated" },
    ];
  const has = (role) => series.some((each) => each.role === role && each.data.length);
  return [
    has("rows") && { mark: "circle", color: GRAY, label: "real" },
    has("spreads") && { mark: "cross", label: "class mean, ± one standard deviation" },
    { mark: "diamond", label: "generated" },
    has("strays") && { mark: "triangle", label: "generated, and off the plot" },
    has("spaces") && { mark: "dotted", label: "inputs that give the same output" },
  ].filter(Boolean);
}

/** The lines along which a sample could move without changing the network's output. */
const solutionSpaces = (samples, pair, reach) =>
  samples.flatMap(({ values, directions }) =>
    Array.from({ length: directions.length / values.length }, (_, i) =>
      [-reach, reach].flatMap((t) =>
        pair.map((k) => values[k] + t * directions[i * values.length + k]),
      ),
    ),
  );

function points(panel, name, color, pair, ranges) {
  const project = (values) => pair.map((k) => values[k]);
  const clamped = (at) =>
    at.map((value, k) => Math.max(ranges[k].min, Math.min(ranges[k].max, value)));
  const isInside = (at) => clamped(at).every((value, k) => value === at[k]);
  const real = ofClass(panel.real, name);
  const center = centerOf(panel.real, name);
  const samples = picturesOf(panel)
    .flatMap((each) => ofClass(each, name))
    .map(({ values }) => project(values));
  const reach = 10 * most(ranges.map(({ min, max }) => max - min));
  const marks = (symbol, data, role) => ({
    type: "scatter",
    role,
    data,
    symbol,
    symbolSize: samples.length > 3 ? 10 : 15,
    clip: false,
    itemStyle: { opacity: 1, borderColor: INK, borderWidth: 1 },
    z: 5,
  });
  const spreads = real
    .filter(({ spread }) => spread)
    .flatMap((vector) => {
      const [[x, y], [[left, right], [low, high]]] = [
        project(vector.values),
        pair.map((k) => reachOf(vector, k)),
      ];
      return [
        [left, y, right, y],
        [x, low, x, high],
      ];
    });
  const rows = real.filter(({ spread }) => !spread).map(({ values }) => project(values));
  const spaces = solutionSpaces(ofClass(panel.picture, name), pair, reach);
  const joins = center ? samples.map((at) => [...project(center), ...clamped(at)]) : [];
  return [
    { type: "scatter", role: "rows", data: rows, symbolSize: 4, itemStyle: { opacity: 0.35 } },
    { ...segments(spreads, color, { lineWidth: 2.5 }), role: "spreads" },
    { ...segments(spaces, color, { lineDash: [2, 3] }), role: "spaces" },
    segments(joins, color, { lineWidth: 1, opacity: 0.45 }),
    marks("diamond", samples.filter(isInside)),
    marks("triangle", samples.filter((at) => !isInside(at)).map(clamped), "strays"),
  ];
}

function profiles({ real, picture }, name) {
  const line = ({ values }, type) => ({
    type: "line",
    data: values.map((value, feature) => [feature, value]),
    showSymbol: values.length === 1,
    lineStyle: { type, width: type === "solid" ? 2 : 1 },
  });
  return [
    ...ofClass(real, name).map((vector) => line(vector, "dotted")),
    ...ofClass(picture, name).map((vector) => line(vector, "solid")),
  ];
}
