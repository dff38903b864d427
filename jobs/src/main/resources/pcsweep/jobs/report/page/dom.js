// Builds elements. Children that are strings become text nodes, so users' text is never markup.
const SVG = "http://www.w3.org/2000/svg";

const present = (children) => children.flat(Infinity).filter(Boolean);

/** An attribute whose value is false or absent is left out, unless it is one of ARIA's. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** The element for a drawing of figures/svg.js. */
export function svgOf({ tag, attrs: { "xlink:href": href = false, ...attrs }, children, text }) {
  return fill(document.createElementNS(SVG, tag), { href, ...attrs }, [text, children.map(svgOf)]);
}

export const byId = (id) => document.getElementById(id);

/** Gives an element new children. The focus stays on the control with the same id. */
export function replace(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...present(children));
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

export const note = (...children) => html("p", { class: "note" }, children);

export const warning = (...children) => html("p", { class: "warning" }, children);

export const code = (words) => html("code", {}, words);

export const definitions = (pairs, attributes = {}) =>
  html(
    "dl",
    attributes,
    pairs.map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]),
  );

export const folded = (summary, ...children) =>
  html("details", {}, html("summary", {}, summary), children);
