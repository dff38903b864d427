// Drawings as plain objects, in the form that ECharts uses too. They need no browser, and a
// user's text in them can only ever be text.
import { most } from "data/lists";

export const FONT = "Helvetica, Arial, sans-serif";
export const FONT_SIZE = 13;
export const LINE = 18;

/** The color of the text around the drawing, so that it follows dark mode. */
export const INK = "currentColor";
export const GRAY = "#858f9c";

/** An estimate for this font, since nothing can be measured without a browser. */
export const textWidth = (words) => 6.7 * words.length;

export const widest = (labels) => most([0, ...labels.map(textWidth)]);

export function cut(words, room) {
  const letters = Math.max(2, Math.floor(room / textWidth("x")));
  return words.length > letters ? `${[...words].slice(0, letters - 1).join("")}…` : words;
}

export function wrap(words, room) {
  const lines = [];
  for (const word of words.split(" ")) {
    const longer = lines.length && `${lines.at(-1)} ${word}`;
    if (longer && textWidth(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(cut(word, room));
  }
  return lines;
}

export const shape = (tag, attrs, ...children) => ({
  tag,
  attrs,
  children: children.flat(Infinity).filter(Boolean),
});

/** The y is that of the middle of the line. */
export const text = (x, y, words, more = {}) => ({
  ...shape("text", { x, y: y + 4, fill: INK, ...more }),
  text: words,
});

export const drawing = (width, height, ...children) =>
  shape(
    "svg",
    { width, height: Math.ceil(height), "font-family": FONT, "font-size": FONT_SIZE },
    children,
  );

export const paragraph = (words, width, more) => {
  const lines = wrap(words, width);
  return drawing(
    width,
    lines.length * LINE,
    lines.map((line, i) => text(0, (i + 0.5) * LINE, line, more)),
  );
};

/** One drawing below another. */
export function stack(width, drawings) {
  let y = 0;
  const placed = drawings.filter(Boolean).map(({ attrs, children }) => {
    const top = y;
    y += Number(attrs.height);
    return shape("g", { transform: `translate(0 ${top})` }, children);
  });
  return drawing(width, y, placed);
}

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML has no way to write a control character. */
const escaped = (value) =>
  String(value).replace(/[&<>"]|\p{Cc}|[\uFFFE\uFFFF]/gu, (special) => ENTITIES[special] ?? " ");

/** As XML, with a color in place of INK, which not every editor of drawings understands. */
export function markup({ tag, attrs = {}, children = [], text = "" }, ink) {
  const attributes = Object.entries(attrs)
    .filter(([, value]) => value != null)
    .map(([name, value]) => ` ${name}="${escaped(value === INK ? ink : value)}"`);
  const inside = children.map((child) => markup(child, ink));
  return `<${tag}${attributes.join("")}>${escaped(text)}${inside.join("")}</${tag}>\n`;
}
