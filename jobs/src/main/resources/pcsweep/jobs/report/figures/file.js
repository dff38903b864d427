// A figure as an SVG file that stands alone: dark on white, with its key and its caption.
import { listed } from "data/words";
import { chartOption } from "figures/chart";
import { key } from "figures/key";
import { drawing, markup, paragraph, shape, stack } from "figures/svg";

const WIDTH = 640;
const MARGIN = 8;
const PRINT_INK = "#1c2430";

/** ECharts can write its own markup, but does not escape the text in it. */
function drawingOf(chart, height) {
  const instance = echarts.init(null, null, { renderer: "svg", ssr: true, width: WIDTH, height });
  instance.setOption(chartOption(chart));
  const root = instance.getZr().painter.renderToVNode({ willUpdate: false, compress: true });
  instance.dispose();
  return root;
}

/** The file's text; null if the figure has nothing to show. */
export function fileOf(figure, picks, scene) {
  const drawn = figure.draw(picks, { ...scene, width: WIDTH, live: false });
  if (!drawn.chart && !drawn.picture) return null;
  const { conditions, biasNote } = scene.view;
  const caption = [
    ...drawn.caption,
    conditions.length && `Only runs with ${listed(conditions)}.`,
    biasNote,
  ];
  const whole = stack(WIDTH, [
    key(drawn.key ?? [], WIDTH),
    drawn.picture ?? drawingOf(drawn.chart, drawn.height),
    drawing(WIDTH, 6),
    paragraph(caption.filter(Boolean).join(" "), WIDTH, { "font-size": 12 }),
  ]);
  const [width, height] = [WIDTH, whole.attrs.height].map((size) => size + 2 * MARGIN);
  const root = shape(
    "svg",
    {
      ...whole.attrs,
      xmlns: "http://www.w3.org/2000/svg",
      "xmlns:xlink": "http://www.w3.org/1999/xlink",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
    },
    { tag: "title", text: figure.title },
    shape("rect", { width, height, fill: "white" }),
    shape("g", { transform: `translate(${MARGIN} ${MARGIN})` }, whole.children),
  );
  return markup(root, PRINT_INK);
}
