// Shell commands that the reader can copy.
import { argumentOf, findings, header, parameters } from "data/findings";
import { html } from "page/dom";

const quoted = (word) =>
  /^[\w./:=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The page holds no path, so the results folder is wherever the browser found the page. */
export const folder =
  header.local && location.protocol === "file:"
    ? quoted(decodeURIComponent(location.pathname).replace(/\/[^/]*$/, ""))
    : "DIR";

/** With built-in data the command needs no folder. Otherwise only the folder knows the paths. */
export function repeatCommand({ id, setting, seed }) {
  const { command } = findings.settings;
  const values = parameters.map((parameter) => argumentOf(setting, parameter));
  return command
    ? `${command}${values.join("")} seed=${seed}`
    : `./submit.sh repeat ${folder} ${id} --out results/repeat`;
}

export function command(id, text) {
  const shown = html("pre", { id }, text);
  const button = html("button", { id: `copy-${id}`, "aria-live": "polite", onclick: copy }, "Copy");
  async function copy() {
    getSelection().selectAllChildren(shown);
    // A page that is served without HTTPS has no clipboard, and the reader copies the selection.
    await navigator.clipboard?.writeText(text);
    button.textContent = navigator.clipboard ? "Copied" : "Selected";
  }
  return html("div", { class: "command" }, shown, button);
}
