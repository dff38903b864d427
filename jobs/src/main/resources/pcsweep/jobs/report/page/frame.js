// A figure on the page: its title, menus and caption, and the buttons that save it.
import { chartOption } from "figures/chart";
import { fileOf } from "figures/file";
import { key } from "figures/key";
import { picksOf } from "figures/menus";
import { choice, FILTER_KEYS, onChange, scene, set } from "page/choices";
import { definitions, html, note, replace, svgOf } from "page/dom";
import { followKeys, followMouse, itemsOf } from "page/pointer";

const PNG_SCALE = 4;

const TOOLTIP = {
  confine: true,
  className: "tip",
  transitionDuration: 0,
  formatter(pointed) {
    const { data } = [pointed].flat()[0];
    return data.tip ? definitions(data.tip()) : "";
  },
};

const keyOf = (figure, { label }) => `${figure.id}.${label}`;

const pickOf = (figure, menu) =>
  menu.choices.find(({ name }) => name === choice(keyOf(figure, menu))) ?? menu.initial;

const concerns = (changed, figure) =>
  [
    ...FILTER_KEYS,
    ...(figure.showsChoice ? ["run", "compare"] : []),
    ...figure.menus.map((menu) => keyOf(figure, menu)),
  ].includes(changed);

function menuOf(figure, menu) {
  const select = html(
    "select",
    { name: menu.label, onchange: () => set({ [keyOf(figure, menu)]: [select.value] }) },
    menu.choices.map(({ name, title }) => html("option", { value: name }, title)),
  );
  const show = () => (select.value = pickOf(figure, menu).name);
  show();
  onChange(show);
  return html("label", {}, menu.label, select);
}

/** `choose` takes a run that the reader chose in the figure. */
export function frame(figure, choose) {
  const picks = () => picksOf(figure, (menu) => pickOf(figure, menu));
  const legend = html("div", { class: "key" });
  const picture = html("div", { class: "picture" });
  const plot = html("div", { class: "plot", role: "group", "aria-label": figure.title });
  const caption = note();
  const spoken = html("p", { class: "spoken", "aria-live": "polite" });
  const buttons = ["svg", "png"].map((format) =>
    html(
      "button",
      {
        title: `Save as ${format.toUpperCase()}`,
        onclick: () => save(fileOf(figure, picks(), scene()), `${figure.id}.${format}`),
      },
      format.toUpperCase(),
    ),
  );
  const chart = echarts.init(plot, null, { renderer: "svg", width: 1, height: 1 });
  let width;
  let items = [];

  function draw() {
    width = legend.clientWidth;
    if (!width) return;
    const now = { ...scene(), width, live: true };
    const drawn = now.chosen
      ? figure.draw(picks(), now)
      : { caption: ["No run passes the filter."] };
    replace(legend, drawn.key?.length && svgOf(key(drawn.key, width)));
    replace(picture, drawn.picture && svgOf(drawn.picture));
    items = drawn.chart ? itemsOf(drawn.chart) : [];
    plot.hidden = !drawn.chart;
    plot.tabIndex = items.length ? 0 : -1;
    chart.clear();
    if (drawn.chart) {
      chart.resize({ width, height: drawn.height });
      chart.setOption(liveOption(drawn.chart, items));
    }
    caption.textContent = [...drawn.caption, drawn.chart && now.view.biasNote, drawn.hint]
      .filter(Boolean)
      .join(" ");
    buttons.forEach((button) => (button.hidden = !drawn.chart && !drawn.picture));
  }

  const announce = (facts) => (spoken.textContent = facts.map((fact) => fact.join(" ")).join(", "));
  followKeys(chart, () => items, announce, choose);
  followMouse(chart, () => items, choose);
  onChange((keys) => (keys?.some((changed) => concerns(changed, figure)) ?? true) && draw());
  new ResizeObserver(() =>
    requestAnimationFrame(() => legend.clientWidth !== width && draw()),
  ).observe(legend);
  // Its width is known only once its neighbours are there too.
  queueMicrotask(draw);
  return html(
    "figure",
    { id: figure.id },
    html("div", { class: "bar" }, html("h3", {}, figure.title), buttons),
    html(
      "div",
      { class: "menus" },
      figure.menus.filter(({ choices }) => choices.length > 1).map((menu) => menuOf(figure, menu)),
    ),
    legend,
    picture,
    plot,
    caption,
    spoken,
  );
}

/** Where points can be chosen, pointer.js and not ECharts decides which one is pointed at. */
const liveOption = (option, items) =>
  chartOption({
    ...option,
    tooltip: { ...TOOLTIP, ...option.tooltip, ...(items[0]?.run && { triggerOn: "none" }) },
    series: option.series.map(withoutRuns),
  });

/** ECharts copies all that an option holds, and a run leads to much else. */
const withoutRuns = (series) => ({
  ...series,
  data: series.data.map((item) => (item?.run ? { ...item, run: null } : item)),
});

async function save(svg, name) {
  let href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  if (name.endsWith(".png")) {
    const image = html("img", { src: href });
    await image.decode();
    const canvas = html("canvas", {
      width: PNG_SCALE * image.width,
      height: PNG_SCALE * image.height,
    });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  html("a", { href, download: name }).click();
}
