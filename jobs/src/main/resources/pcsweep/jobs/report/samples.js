// Generated samples beside real ones: images as in the paper's Figure 2, points as in its Figure 3,
// the rows of a table by column, and long vectors without names as profiles.
import { columns, featureName, shown } from "columns";
import { findings, settings } from "data";
import { menu, svg } from "dom";
import { chart, figure, FONT, INK, kind, numberAxis, segments } from "figure";

const { brightness, byRun, examples, features } = findings.details;
const MOST_PLOTTED_FEATURES = 3;
const MOST_UNNAMED_COLUMNS = 60;

/** Adds a figure of some runs' samples. Each row has a `caption` and a `run`. */
export function samplesFigure(parent, title, rows, caption = "") {
  const panels = rows.map(({ caption, run }) => {
    const picture = byRun[run.id]?.picture;
    const { data } = settings[run.setting];
    return {
      caption,
      data,
      picture,
      real: examples[data],
      absence: picture ? "diverged" : "not in this page",
    };
  });
  const first = panels.find((panel) => shown(panel).length);
  const size = first ? shown(first)[0].values.length : 0;
  const name = (feature) => featureName(first.data, feature);
  const isTable =
    size > MOST_PLOTTED_FEATURES &&
    (size <= MOST_UNNAMED_COLUMNS || features[first.data]?.length > 0);
  const planes = [
    [0, 1],
    [0, 2],
    [1, 2],
  ].filter(([, y]) => y < size && size <= MOST_PLOTTED_FEATURES);
  const plane = menu(
    "features",
    planes
      .sort((a, b) => miss(panels, b) - miss(panels, a))
      .map(([x, y]) => [[x, y], `${name(x)}, ${name(y)}`]),
  );
  figure(parent, title, [plane], (body, width) => {
    if (!first) {
      body.append(sheets(panels, width));
      return `${brightnessKey(panels)} ${caption}`;
    }
    if (isTable) {
      body.append(columns(panels, width));
      return `Rings are real, and diamonds generated. Each feature has its own scale. ${caption}`;
    }
    plots(body, width, panels, plane.value(), name);
    const key = plane.value()
      ? "Dots are real, diamonds generated, and dotted lines span the inputs that give the same output."
      : "Dashed lines are real, and solid lines generated.";
    return `${key} ${caption}`;
  });
}

function brightnessKey(panels) {
  if (brightness === "STRETCHED") return "Each image has its own brightness scale.";
  return panels.some(({ real }) => real)
    ? "All images have the brightness scale of the real ones."
    : "Images of one kind share a brightness scale.";
}

/** How far samples look from their classes in a plane. The plane that hides least comes first. */
function miss(panels, plane) {
  const distances = panels.flatMap(({ picture, real }) =>
    (picture?.vectors ?? []).flatMap((sample) =>
      (real?.vectors ?? [])
        .filter(({ label }) => label === sample.label)
        .map(({ values }) => Math.hypot(...plane.map((k) => values[k] - sample.values[k]))),
    ),
  );
  return distances.reduce((sum, distance) => sum + distance, 0);
}

function sheets(panels, width) {
  // Runs are compared on their first kind of sample.
  const kinds = panels.length > 1 ? 1 : Infinity;
  const rows = panels.flatMap(({ caption, picture, real, absence }, i) => [
    ...(real === panels[i - 1]?.real ? [] : (real?.sheets ?? [])).map((sheet) => ({
      caption: "real",
      sheet,
      real,
    })),
    ...(picture?.sheets.length
      ? picture.sheets.slice(0, kinds).map((sheet) => ({
          caption: sheetCaption(caption, sheet, picture),
          sheet,
        }))
      : [{ caption: `${caption}: ${absence}` }]),
  ]);
  const text = (x, y, words, anchor = "start") =>
    svg("text", { x, y, "text-anchor": anchor }, words);
  const parts = [];
  let y = 0;
  for (const { caption, sheet, real } of rows) {
    parts.push(text(0, (y += 16), caption));
    y += 4;
    if (!sheet) continue;
    const { across, labels } = sheet;
    const pixels = [
      across * (sheet.width + 1) + 1,
      Math.ceil(labels.length / across) * (sheet.height + 1) + 1,
    ];
    const step = Math.min(width / across, 128);
    if (real && labels.length === across) {
      const room = Math.floor(step / 7);
      y += 12;
      parts.push(
        labels.map((label, i) => text((i + 0.5) * step, y - 3, label.slice(0, room), "middle")),
      );
    }
    const height = (step * across * pixels[1]) / pixels[0];
    const href = `data:image/png;base64,${sheet.png}`;
    parts.push(
      svg("image", { href, y, width: step * across, height, style: "image-rendering: pixelated" }),
    );
    y += height + 2;
  }
  return svg(
    "svg",
    { width, height: Math.ceil(y), "font-family": FONT, "font-size": 13, fill: INK },
    parts,
  );
}

const KIND_CAPTIONS = {
  drawn: "some of the samples",
  original: "real validation rows",
  "with gaps": "the same, with the hidden part in blue",
  completed: "as the network completed them",
};

function sheetCaption(caption, { title }, picture) {
  if (title) return KIND_CAPTIONS[title] ?? `${caption}: ${title}`;
  const isMean = picture.sheets.some((other) => other.title === "drawn");
  return isMean ? `${caption}: the mean of each class's samples` : caption;
}

function plots(body, width, panels, plane, nameOf) {
  const across = Math.min(panels.length, Math.max(1, Math.floor(width / 230)));
  const step = width / across;
  const height = Math.min(step + 20, 340);
  const labels = [...new Set(panels.flatMap((panel) => shown(panel).map(({ label }) => label)))];
  const place = (i) => ({
    left: (i % across) * step + 52,
    top: Math.floor(i / across) * height + 54,
  });
  const axes = (name, feature, nameGap) =>
    panels.map((_, gridIndex) =>
      numberAxis(name, [], { gridIndex, nameGap, ...(plane && extent(panels, feature)) }),
    );
  chart(body, Math.ceil(panels.length / across) * height + 30, {
    legend: { type: "scroll", data: labels, icon: "circle", itemStyle: { opacity: 1 } },
    title: panels.map(({ caption, picture, absence }, i) => ({
      text: picture?.vectors.length ? caption : `${caption}: ${absence}`,
      left: place(i).left - 5,
      top: place(i).top - 24,
      textStyle: { fontSize: 13, fontWeight: "normal", color: INK },
    })),
    grid: panels.map((_, i) => ({ ...place(i), width: step - 66, height: height - 72 })),
    xAxis: axes(plane ? nameOf(plane[0]) : "feature", plane?.[0], 24),
    yAxis: axes(plane ? nameOf(plane[1]) : "value", plane?.[1], 36),
    series: panels.flatMap((panel, i) =>
      labels.flatMap((name, c) => {
        const ofClass = (picture) => picture?.vectors.filter(({ label }) => label === name) ?? [];
        const draw = plane ? points : profiles;
        return draw(ofClass(panel.real), ofClass(panel.picture), kind(c), plane).map((series) => ({
          name,
          color: kind(c),
          xAxisIndex: i,
          yAxisIndex: i,
          silent: true,
          ...series,
        }));
      }),
    ),
  });
}

/** One range for all panels. A sample that has run away must not shrink the clusters to a dot. */
function extent(panels, feature) {
  const of = (list) => list.map(({ values }) => values[feature]);
  const real = of(panels.flatMap((panel) => panel.real?.vectors ?? []));
  const reach = 4 * Math.max(...real.map(Math.abs));
  const all = of(panels.flatMap(shown)).filter((value) => !real.length || Math.abs(value) <= reach);
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const unit = 10 ** Math.floor(Math.log10(most - least || 1)) / 2;
  return { min: Math.floor(least / unit - 0.2) * unit, max: Math.ceil(most / unit + 0.2) * unit };
}

function points(real, generated, color, [x, y]) {
  const project = ({ values }) => [values[x], values[y]];
  const reach = 10 * Math.max(...[...real, ...generated].flatMap(project).map(Math.abs));
  const lines = generated.flatMap(({ values, directions }) =>
    Array.from({ length: directions.length / values.length }, (_, i) =>
      [-reach, reach].flatMap((t) =>
        [x, y].map((k) => values[k] + t * directions[i * values.length + k]),
      ),
    ),
  );
  return [
    { type: "scatter", data: real.map(project), symbolSize: 4, itemStyle: { opacity: 0.35 } },
    segments(lines, color, [2, 3]),
    {
      type: "scatter",
      data: generated.map(project),
      symbol: "diamond",
      symbolSize: 15,
      itemStyle: { opacity: 1, borderColor: INK, borderWidth: 1.5 },
      z: 5,
    },
  ];
}

function profiles(real, generated) {
  const line = ({ values }, type) => ({
    type: "line",
    data: values.map((value, feature) => [feature, value]),
    showSymbol: values.length === 1,
    lineStyle: { type, width: type === "solid" ? 2 : 1 },
  });
  return [
    ...real.map((vector) => line(vector, "dashed")),
    ...generated.map((vector) => line(vector, "solid")),
  ];
}
