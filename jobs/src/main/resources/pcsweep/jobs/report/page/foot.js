// The foot of the page: what the names mean, which build made the runs, and where to go on.
import { findings, header, scores, varying } from "data/findings";
import { count, listed } from "data/words";
import { command, folder } from "page/commands";
import { code, definitions, html } from "page/dom";
import { meaning } from "page/opening";

const entry = (term) => [[term.title, html("small", {}, code(term.name))], meaning(term)];

const otherDesign = ({ id, name, axes }) => [
  html(
    "p",
    {},
    html("strong", {}, name),
    axes.length ? `, over ${listed(axes)}:` : ", with no axes:",
  ),
  command(`design-${id}`, `./submit.sh report ${folder} --design ${id}`),
];

export const foot = () => [
  scores.length + varying.length && [
    html("h2", {}, "What the names mean"),
    definitions([...scores, ...varying].map(entry), { id: "glossary" }),
  ],
  findings.scores.omitted.length &&
    html(
      "p",
      {},
      `With so many runs, only the tables have room for ${listed(findings.scores.omitted)}.`,
    ),
  html("h2", {}, "Where this comes from"),
  html(
    "ul",
    { id: "builds" },
    Object.entries(header.builds).map(([build, runs]) =>
      html("li", {}, `${count(runs, "run")} by ${build}.`),
    ),
  ),
  html("p", {}, "Ask the tables anything else:"),
  command("ask", `./submit.sh sql ${folder} "SELECT * FROM summary"`),
  header.others.length && [
    html("h2", { id: "others" }, "Other sweeps in this folder"),
    html("p", {}, "They differ in more than their levels, so each has a page of its own."),
    header.others.map(otherDesign),
  ],
];
