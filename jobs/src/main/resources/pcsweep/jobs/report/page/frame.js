// A figure on the page: its title, menus and caption, and the buttons that save it.
import { chartOption } from "figures/chart";
import { fileOf } from "figures/file";
import { key } from "figures/key";
import { picksOf } from "figures/menus";
import { choice, onChange, scene, set } from "page/choices";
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
  let width;
  let current = { items: [] };

  function draw() {
    width = plot.clientWidth;
    if (!width) return;
    const now = { ...scene(), width, live: true };
    const drawn = now.chosen
      ? figure.draw(picks(), now)
      : { caption: ["No run passes the filter."] };
    echarts.dispose(plot);
    plot.style.height = drawn.chart ? `${drawn.height}px` : "";
    replace(legend, drawn.key?.length && svgOf(key(drawn.key, width)));
    replace(plot, drawn.picture && svgOf(drawn.picture));
    current = drawn.chart ? mount(plot, drawn.chart, choose) : { items: [] };
    plot.tabIndex = current.items.length ? 0 : -1;
    caption.textContent = [...drawn.caption, drawn.hint].filter(Boolean).join(" ");
    buttons.forEach((button) => (button.hidden = !drawn.chart && !drawn.picture));
  }

  const announce = (facts) => (spoken.textContent = facts.map((fact) => fact.join(" ")).join(", "));
  followKeys(plot, () => current, announce, choose);
  const concerns = (changed) =>
    !changed.includes(".")
      ? changed !== "sort"
      : /^(only|min|max)\./.test(changed) || changed.startsWith(`${figure.id}.`);
  onChange((keys) => (keys?.some(concerns) ?? true) && draw());
  new ResizeObserver(() =>
    requestAnimationFrame(() => plot.clientWidth !== width && draw()),
  ).observe(plot);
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
    plot,
    caption,
    spoken,
  );
}

function mount(plot, option, choose) {
  const items = itemsOf(option);
  const isChoosable = items.some(({ run }) => run);
  const tooltip = { ...TOOLTIP, ...option.tooltip, ...(isChoosable && { triggerOn: "none" }) };
  const chart = echarts.init(plot, null, { renderer: "svg" });
  chart.setOption(chartOption({ ...option, tooltip, series: option.series.map(withoutRuns) }));
  if (isChoosable) followMouse(chart, items, choose);
  return { chart, items };
}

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
