// A figure's key. It wraps and never scrolls, so that a saved figure has all of it.
import { cut, drawing, INK, LINE, shape, text, textWidth } from "figures/svg";

// Okabe and Ito's colors for kinds, and viridis for amounts. Both survive color blindness. A brown
// stands in for their black, which dark mode would hide.
const KINDS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#9c6b4e"];
export const AMOUNTS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];

export const kind = (i) => KINDS[i % KINDS.length];
const amount = (share) => echarts.color.lerp(share, AMOUNTS);

/** A color for each of some levels in order. The ends of viridis would fade into a background. */
export const levelColor = (i, levels) =>
  levels > 3 ? amount(0.18 + (0.76 * i) / (levels - 1)) : kind(i);

const outline = (d, color, more) =>
  shape("path", { d, fill: "none", stroke: color, "stroke-width": 1.5, ...more });

/** Each is drawn around a point. */
export const MARKS = {
  circle: (x, y, fill) => shape("circle", { cx: x, cy: y, r: 5, fill }),
  ring: (x, y, stroke) =>
    shape("circle", { cx: x, cy: y, r: 4.5, fill: "none", stroke, "stroke-width": 1.5 }),
  diamond: (x, y, fill) => shape("path", { d: `M${x} ${y - 6}l6 6l-6 6l-6 -6z`, fill }),
  triangle: (x, y, fill) => shape("path", { d: `M${x} ${y - 6}l6 11h-12z`, fill }),
  rect: (x, y, fill) => shape("path", { d: `M${x - 5} ${y - 5}h10v10h-10z`, fill }),
  cross: (x, y, color) => outline(`M${x - 6} ${y}h12m-6 -6v12`, color),
  line: (x, y, color) => outline(`M${x - 7} ${y}h14`, color),
  dotted: (x, y, color) => outline(`M${x - 7} ${y}h14`, color, { "stroke-dasharray": "2 3" }),
};

const MARK_WIDTH = 18;
const RAMP_STEPS = 24;
const RAMP_WIDTH = 72;

const ramp = (x, y) =>
  Array.from({ length: RAMP_STEPS }, (_, i) =>
    shape("rect", {
      x: x + (i * RAMP_WIDTH) / RAMP_STEPS,
      y: y - 5,
      width: RAMP_WIDTH / RAMP_STEPS + 0.5,
      height: 10,
      fill: amount(i / (RAMP_STEPS - 1)),
    }),
  );

/**
 * An item has a `label`, and before it either a `mark` in a `color`, or the ramp of amounts and the
 * value that it starts `from`, or nothing.
 */
export function key(items, width) {
  let [x, y] = [0, LINE / 2];
  const parts = items.map(({ label, mark, color = INK, from }) => {
    const lead = from ? textWidth(from) + RAMP_WIDTH + 10 : mark ? MARK_WIDTH : 0;
    const words = cut(label, width - lead);
    const room = lead + textWidth(words);
    if (x > 0 && x + room > width) [x, y] = [0, y + LINE];
    const left = x;
    x += room + (lead ? 14 : 4);
    return [
      mark && MARKS[mark](left + 7, y, color),
      from && [text(left, y, from), ramp(left + textWidth(from) + 5, y)],
      text(left + lead, y, words),
    ];
  });
  return items.length ? drawing(width, y + LINE / 2 + 2, parts) : null;
}
