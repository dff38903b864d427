// What all figures share: the frame, saving, colors and axes.
import { number } from "data";
import { definitions, html, note, replace } from "dom";

export const FONT = "Helvetica, Arial, sans-serif";
export const INK = "#1c2430";
export const GRAY = "#8a94a1";

// Okabe and Ito's colors for kinds, and viridis for amounts. Both survive color blindness.
export const KINDS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
export const AMOUNTS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];

export const kind = (i) => KINDS[i % KINDS.length];
export const amount = (share) => echarts.color.lerp(share, AMOUNTS);

const PNG_SCALE = 4;
const LABEL_WIDTH = 130;

/** Whether the values are positive and span enough for a log axis. */
export function isLog(values) {
  const known = values.filter((value) => value != null);
  return (
    known.length > 1 && Math.min(...known) > 0 && Math.max(...known) >= 20 * Math.min(...known)
  );
}

function axis(name, more) {
  return {
    name,
    nameLocation: "middle",
    nameTextStyle: { color: INK, fontSize: 13 },
    axisLine: { show: true, onZero: false, lineStyle: { color: GRAY } },
    axisTick: { show: true, alignWithLabel: true },
    splitLine: { lineStyle: { color: "#edf0f3" } },
    nameGap: 28,
    ...more,
  };
}

export const numberAxis = (name, values = [], more = {}) =>
  axis(name, {
    type: isLog(values) ? "log" : "value",
    scale: true,
    splitNumber: 4,
    axisLabel: { color: INK, hideOverlap: true, formatter: (value) => number(value) },
    ...more,
  });

/** The room that upright labels need, or the most that they get. */
export const labelWidth = (labels, most = LABEL_WIDTH) =>
  Math.min(most, 7 * Math.max(...labels.map((label) => label.length)));

export const levelAxis = (name, data, more = {}, width = LABEL_WIDTH) =>
  axis(name, {
    type: "category",
    data,
    axisLabel: { color: INK, hideOverlap: true, width: width + 10, overflow: "truncate" },
    ...more,
  });

/** Where the name of an upright axis clears its numbers. */
export const UPRIGHT = { nameGap: 52 };
export const MARGINS = { left: 70, right: 22, top: 16, bottom: 48 };

/** A series of lines, each from one point to another. */
export const segments = (data, color, lineDash) => ({
  type: "custom",
  data,
  silent: true,
  clip: true,
  encode: { x: [0, 2], y: [1, 3] },
  renderItem: (_, { coord, value }) => ({
    type: "polyline",
    shape: { points: [coord([value(0), value(1)]), coord([value(2), value(3)])] },
    style: { stroke: color, lineWidth: 1.5, lineDash, fill: "none" },
  }),
});

/** Draws a chart in an element. An item's `tip` lists the facts to show when it is pointed at. */
export function chart(element, height, option) {
  element.style.height = `${height}px`;
  const instance = echarts.init(element, null, { renderer: "svg" });
  instance.setOption({
    animation: false,
    textStyle: { fontFamily: FONT },
    grid: MARGINS,
    tooltip: { confine: true, formatter: ({ data }) => (data.tip ? definitions(data.tip()) : "") },
    ...option,
  });
  return instance;
}

/**
 * Adds a figure, which is drawn again when a menu or its width changes.
 * `draw` fills an element and returns the caption.
 */
export function figure(parent, title, menus, draw) {
  const body = html("div", { class: "plot" });
  const caption = note();
  const name = title.toLowerCase().replace(/\W+/g, "-");
  const buttons = ["svg", "png"].map((format) =>
    html(
      "button",
      {
        title: `Save as ${format.toUpperCase()}`,
        onclick: () => save(body.querySelector("svg"), name, format),
      },
      format.toUpperCase(),
    ),
  );
  let width;
  function redraw() {
    echarts.dispose(body);
    body.removeAttribute("style");
    body.replaceChildren();
    width = body.clientWidth;
    replace(caption, draw(body, width));
    buttons.forEach((button) => (button.hidden = !body.querySelector("svg")));
  }
  parent.append(
    html(
      "figure",
      { id: name, onchange: redraw },
      html("div", { class: "bar" }, html("h3", {}, title), buttons),
      html(
        "div",
        { class: "menus" },
        menus.map((menu) => menu.element),
      ),
      body,
      caption,
    ),
  );
  const resized = () => body.isConnected && body.clientWidth !== width && redraw();
  new ResizeObserver(() => requestAnimationFrame(resized)).observe(body);
  // Its width is known only once its neighbours are there too.
  queueMicrotask(redraw);
  return redraw;
}

async function save(drawing, name, format) {
  const copy = drawing.cloneNode(true);
  copy.setAttribute("style", "background: white");
  let href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  if (format === "png") {
    const image = html("img", { src: href });
    await image.decode();
    const canvas = html("canvas", {
      width: PNG_SCALE * image.width,
      height: PNG_SCALE * image.height,
    });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  html("a", { href, download: `${name}.${format}` }).click();
}
