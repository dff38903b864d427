// Puts the page together.
import { header, runs } from "data/findings";
import { count } from "data/words";
import { figures } from "figures/all";
import { onChange, scene, set } from "page/choices";
import { chosenRun } from "page/chosen";
import { byId, html, note, replace } from "page/dom";
import { filterNotice, filters } from "page/filters";
import { foot } from "page/foot";
import { frame } from "page/frame";
import { answer, scoreTerms, totals, varied, warnings } from "page/opening";
import { runTable } from "page/table";

const panel = byId("chosen");

/** Where the reader was when a narrow screen had to scroll to the chosen run. */
let origin;

const back = html("button", { id: "back", hidden: "", onclick: goBack }, "Back to where I was");

function goBack() {
  back.hidden = true;
  (byId(origin.id) ?? origin.control).focus({ preventScroll: true });
  scrollTo(0, origin.top);
}

/** On a wide screen the panel stays in sight beside the figures. On a narrow one, go to it. */
function choose(run) {
  const control = document.activeElement;
  origin = { control, id: control.id, top: scrollY };
  set({ run: [run.id] });
  panel.scrollTop = 0;
  back.hidden = getComputedStyle(panel).position === "sticky";
  if (!back.hidden) {
    panel.scrollIntoView();
    back.focus({ preventScroll: true });
  }
}

function explorer() {
  const framed = (part) => figures[part].map((figure) => frame(figure, choose));
  const [run, table] = [chosenRun(), runTable(choose)];
  replace(byId("gallery"), framed("gallery"));
  replace(
    panel,
    back,
    run.facts,
    framed("samples"),
    run.table,
    framed("confusion"),
    run.others,
    run.repeat,
  );
  for (const part of ["search", "settings", "effects", "landscape"]) {
    if (figures[part].length) byId(part).append(html("div", { class: "row" }, framed(part)));
  }
  byId("runs").append(...framed("curves"), table.element);
  if (runs.length > 1) {
    byId("filter").append(html("div", { class: "card" }, filters()));
    document.body.prepend(filterNotice());
  }
  const show = () => [run, table].forEach((part) => part.show(scene()));
  onChange(show);
  show();
}

replace(
  byId("totals"),
  totals(),
  warnings(),
  header.others.length &&
    note(
      `This folder also holds ${count(header.others.length, "other sweep")}; see the foot of the page.`,
    ),
);
replace(byId("answer"), runs.length && answer());
replace(byId("scores"), scoreTerms());
replace(byId("varied"), varied());
replace(byId("foot"), foot());
byId("model").textContent = header.model;
byId("explorer").hidden = !runs.length;
if (runs.length) explorer();
document.querySelectorAll("section").forEach((part) => (part.hidden = part.children.length === 1));
