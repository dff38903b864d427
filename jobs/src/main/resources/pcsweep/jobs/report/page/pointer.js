// Lets the mouse and the keyboard reach a chart's items: those with a `tip`. They change whenever
// the figure is drawn again, so a function gives them.
import { largest } from "data/lists";

/** In pixels. A preferred item wins anywhere on its mark, even if another's middle is nearer. */
const REACH = 12;
const MARK_RADIUS = 7;

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** From left to right, after those that are preferred. */
export const itemsOf = ({ series }) =>
  series
    .flatMap(({ data }, seriesIndex) =>
      data.map((item, dataIndex) => ({ ...item, seriesIndex, dataIndex })),
    )
    .filter(({ tip }) => tip)
    .sort((a, b) => (a.run ? b.preferred - a.preferred || a.value[0] - b.value[0] : 0));

const show = (chart, { seriesIndex, dataIndex }) =>
  chart.dispatchAction({ type: "showTip", seriesIndex, dataIndex });

/** ECharts would take the topmost mark, which may cover the one that was meant. */
export function followMouse(chart, items, choose) {
  const nearest = ({ offsetX, offsetY }) => {
    const near = items()
      .filter(({ run }) => run)
      .map((item) => [item, ...chart.convertToPixel("grid", item.value)])
      .map(([item, x, y]) => ({ item, distance: Math.hypot(x - offsetX, y - offsetY) }))
      .filter(({ distance }) => distance <= REACH);
    const merit = ({ item, distance }) =>
      (item.preferred && distance <= MARK_RADIUS ? REACH : 0) - distance;
    return largest(near, merit)?.item;
  };
  const canvas = chart.getZr();
  canvas.on("mousemove", (event) => {
    if (!items()[0]?.run) return;
    const item = nearest(event);
    canvas.setCursorStyle(item ? "pointer" : "default");
    if (item) show(chart, item);
    else chart.dispatchAction({ type: "hideTip" });
  });
  canvas.on("globalout", () => chart.dispatchAction({ type: "hideTip" }));
  canvas.on("click", (event) => {
    const item = nearest(event);
    if (item) choose(item.run);
  });
}

/** The arrow keys move through the items, and Enter chooses one. */
export function followKeys(chart, currentItems, announce, choose) {
  const element = chart.getDom();
  let cursor = -1;
  element.addEventListener("keydown", (event) => {
    const items = currentItems();
    if (event.key === "Enter" && items[cursor]?.run) choose(items[cursor].run);
    if (!(event.key in STEPS) || !items.length) return;
    event.preventDefault();
    cursor = (Math.max(cursor + STEPS[event.key], -1) + items.length) % items.length;
    show(chart, items[cursor]);
    announce(items[cursor].tip());
  });
  element.addEventListener("blur", () => chart.dispatchAction({ type: "hideTip" }));
}
