// What the charts share: axes, margins, and a few kinds of series.
import { known, least, most } from "data/lists";
import { axisTitle, number, percent } from "data/words";
import { kind } from "figures/key";
import { FONT, FONT_SIZE, GRAY, INK, LINE, textWidth, widest, wrap } from "figures/svg";

const ROW_HEIGHT = 24;

/** Left to itself, ECharts takes the height of a line from a glyph that a font may lack. */
export const LINE_HEIGHT = 14;

export const MARGINS = { left: 68, right: 22, top: 12, bottom: 48 };

/** Where the name of an upright axis clears its numbers. */
export const UPRIGHT = { nameGap: 52 };

/** What ECharts is given for a figure's chart. */
export const chartOption = (chart) => ({
  animation: false,
  textStyle: { fontFamily: FONT, color: INK },
  grid: MARGINS,
  ...chart,
});

/** Whether the values are positive and span enough for a log axis. */
export function isWide(values) {
  const some = known(values);
  return some.length > 1 && least(some) > 0 && most(some) >= 20 * least(some);
}

/** Such as an accuracy or a correlation, which is read against 1, and never on a log scale. */
const isShare = (term, values) => term.better !== "LOWER" && most(known(values)) <= 1;

export const isLog = (term, values) => isWide(values) && !isShare(term, values);

const axis = (name, more) => ({
  name,
  nameLocation: "middle",
  nameGap: 28,
  nameTextStyle: { color: INK, fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT },
  axisLine: { show: true, onZero: false, lineStyle: { color: GRAY } },
  axisTick: { show: true, alignWithLabel: true },
  splitLine: { lineStyle: { color: GRAY, opacity: 0.18 } },
  ...more,
});

export const numberAxis = (name, more = {}) =>
  axis(name, {
    type: "value",
    scale: true,
    splitNumber: 4,
    axisLabel: { color: INK, hideOverlap: true, formatter: (value) => number(value, 6) },
    ...more,
  });

export const levelAxis = (name, data, more = {}, labels = {}) =>
  axis(name, {
    type: "category",
    data,
    axisLabel: {
      color: INK,
      lineHeight: LINE_HEIGHT,
      interval: 0,
      overflow: "truncate",
      ...labels,
    },
    ...more,
  });

const LONGEST_SLANTED_LABEL = 110;

/** An axis along the bottom that labels every level, slanting if need be, and the room it takes. */
export function bottomAxis(name, labels, width) {
  const fits = widest(labels) + 6 <= width / labels.length;
  const length = Math.min(widest(labels) + 6, LONGEST_SLANTED_LABEL);
  const crowded = width / labels.length < LINE;
  const gap = fits ? 28 : 26 + length * (crowded ? 1 : 0.71);
  const slant = {
    rotate: crowded ? 90 : 45,
    width: length,
    hideOverlap: width / labels.length < 12,
  };
  return { xAxis: levelAxis(name, labels, { nameGap: gap }, fits ? {} : slant), bottom: gap + 20 };
}

/** Round ends around some values, and as many steps as fit in `room` pixels. */
export function span(values, { ceiling = Infinity, room = 300 } = {}) {
  const steps = Math.max(2, Math.min(5, Math.floor(room / 58)));
  const [low, high] = [least(values), Math.min(ceiling, most(values))];
  const pad = high - low > 1e-5 * Math.abs(high) ? 0 : Math.abs(high) / 50 || 0.02;
  const [from, to] = [low >= 0 ? Math.max(0, low - pad) : low - pad, Math.min(ceiling, high + pad)];
  const unit = 10 ** Math.floor(Math.log10((to - from) / steps));
  const step = [1, 2, 5, 10].find((times) => steps * times * unit >= to - from) * unit;
  const multiple = (n) => Number((n * step).toPrecision(12));
  return {
    min: multiple(Math.floor(from / step + 1e-9)),
    max: multiple(Math.ceil(to / step - 1e-9)),
    interval: step,
  };
}

/** An axis for a score's values, which also takes in `ends` as far as the score can reach. */
export function scoreAxis(term, values, { ends = [], room = 300, ...more } = {}) {
  const name = textWidth(axisTitle(term)) <= room + 30 ? axisTitle(term) : term.title;
  if (!known(values).length) return numberAxis(name, more);
  if (isLog(term, values)) return numberAxis(name, { type: "log", ...more });
  const ceiling = isShare(term, values) ? 1 : Infinity;
  return numberAxis(name, { ...span(known([...values, ...ends]), { ceiling, room }), ...more });
}

/** A series of lines, each from one point to another. */
export const segments = (data, color, style = {}) => ({
  type: "custom",
  data,
  silent: true,
  clip: true,
  encode: { x: [0, 2], y: [1, 3] },
  renderItem: (_, { coord, value }) => ({
    type: "polyline",
    shape: { points: [coord([value(0), value(1)]), coord([value(2), value(3)])] },
    style: { stroke: color, lineWidth: 1.5, fill: "none", ...style },
  }),
});

/** A chart with a row for each label. A label is a list of phrases, which share a line if they fit. */
export function rows(width, labels, xAxis, series) {
  const room = Math.min(widest(labels.map((phrases) => phrases.join(" "))) + 4, 0.48 * width);
  const wrapped = labels.map((phrases) =>
    textWidth(phrases.join(" ")) <= room
      ? [phrases.join(" ")]
      : phrases.flatMap((each) => wrap(each, room)),
  );
  const rowHeight = Math.max(
    ROW_HEIGHT,
    LINE_HEIGHT * most(wrapped.map((lines) => lines.length)) + 10,
  );
  const name = wrap(xAxis.name, width - room - 10);
  const bottom = 32 + LINE_HEIGHT * name.length;
  return {
    height: labels.length * rowHeight + bottom + 8,
    chart: {
      grid: { left: room + 10, right: 24, top: 8, bottom },
      xAxis: { ...xAxis, name: name.join("\n") },
      yAxis: levelAxis(
        "",
        wrapped.map((lines) => lines.join("\n")),
        { inverse: true },
      ),
      series,
    },
  };
}

/** A bar for each [label, share, color]. */
export const shareBars = (width, name, bars) =>
  rows(
    width,
    bars.map(([label]) => [label]),
    numberAxis(name, {
      min: 0,
      max: 1,
      interval: 0.5,
      axisLabel: { color: INK, formatter: (share) => `${100 * share}%` },
    }),
    [
      {
        type: "bar",
        silent: true,
        barMaxWidth: 18,
        data: bars.map(([, share, color = kind(0)]) => ({
          value: share,
          itemStyle: { color },
          label: {
            show: true,
            formatter: percent(share),
            ...(share > 0.75
              ? { position: "insideRight", color: "white" }
              : { position: "right", color: INK }),
          },
        })),
      },
    ],
  );
