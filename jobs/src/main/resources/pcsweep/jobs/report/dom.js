// Builds elements. Children that are strings become text nodes, so users' text is never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const replace = (element, ...children) => element.replaceChildren(...present(children));

export const note = (...children) => html("p", { class: "note" }, children);

export const definitions = (pairs) =>
  html(
    "dl",
    {},
    pairs.map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]),
  );

/** A labelled menu of [value, text] choices. */
export function menu(label, choices, initial) {
  const select = html(
    "select",
    { name: label },
    choices.map(([, text]) => html("option", {}, text)),
  );
  select.selectedIndex = Math.max(
    0,
    choices.findIndex(([value]) => value === initial),
  );
  return {
    element: choices.length > 1 && html("label", {}, label, select),
    value: () => choices[select.selectedIndex]?.[0],
  };
}
