// Links the editor, the engine and the views. The address holds the lesson and the script.
/* global LESSONS */
import {
  FocusGroup,
  count,
  element,
  plural,
  prose,
} from "../../src/shapeling/inspect/explain/page/dom.js";
import { Report } from "../../src/shapeling/inspect/explain/page/report.js";
import { Editor } from "./editor.js";
import { Engine, Stopped } from "./engine.js";
import { ObjectsView } from "./objects.js";

const ADDRESS_DELAY = 300; // Browsers limit how often a page may change its address.
const byId = (id) => document.getElementById(id);
const say = (text) => (byId("status").textContent = text);

let lesson;
let trace = null;
let report = null; // Until it has been opened, which it cannot be while it is hidden.
let addressTimer;
let wasStopped = false; // If so, the next worker loads without a word.

const objects = new ObjectsView(byId("objects"));
const editor = new Editor(byId("editor"), { onChange: edited, onRun: run, onStep: () => step(1) });
const engine = new Engine({
  progress(loaded, total) {
    const bar = byId("progress");
    const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
    bar.hidden = false;
    bar.value = loaded / total;
    if (loaded >= total) bar.removeAttribute("value");
    if (!wasStopped)
      say(
        loaded < total
          ? `Loading Python: ${megabytes(loaded)} of ${megabytes(total)} MB…`
          : "Starting the engine…",
      );
  },
  ready() {
    byId("progress").hidden = true;
    if (!wasStopped) say(engine.isBusy ? "Running…" : "Ready.");
  },
  output: (level, text) => byId("output").append(element("div", level, text)),
  failed(text) {
    byId("progress").hidden = true;
    say(`The engine has failed (${text}). Run or Step starts it again.`);
  },
});

// Running

async function ask(action) {
  forgetTrace();
  byId("output").replaceChildren();
  const result = engine.run(action, editor.text);
  wasStopped = false;
  say(engine.isReady ? "Running…" : "Waiting for the engine…");
  updateControls();
  try {
    return await result;
  } catch (error) {
    if (error instanceof Stopped) return null;
    throw error;
  } finally {
    updateControls();
  }
}

function stop() {
  if (!engine.isBusy) return;
  engine.stop();
  wasStopped = true;
  say("Stopped.");
}

async function run() {
  const data = await ask("explain");
  if (!data) return;
  const findings = data.summary.actionable + data.falls.filter((fall) => fall.actionable).length;
  say(`${data.ending ? "Failed" : "Finished"}, with ${plural(findings, "finding")}.`);
  report = new Report(data);
  byId("report").replaceChildren(report.node);
  showTab(byId("report-tab"));
}

async function step(by) {
  if (trace) return showStep(byId("position").valueAsNumber + by);
  if (by < 0 || engine.isBusy) return;
  const script = editor.text;
  const recorded = await ask("step");
  if (!recorded) return;
  if (script !== editor.text) return say("The script has changed. Press Step again.");
  trace = recorded;
  byId("position").max = trace.steps.length - 1;
  showStep(0);
  byId("controls").scrollIntoView(); // On a phone, the objects are below them.
}

function showStep(wanted) {
  const last = trace.steps.length - 1;
  const index = Math.max(0, Math.min(wanted, last));
  const { span, lines } = trace.steps[index];
  byId("position").value = index;
  showTab(byId("objects-tab"));
  objects.show(trace, index, editor.markNext(span));
  [...byId("output").children].forEach(
    (line, number) => (line.hidden = index < last && number >= lines),
  );
  say(`${count(index)} of ${plural(last, "statement")} run.`);
  updateControls();
}

function forgetTrace() {
  if (!trace) return;
  trace = null;
  objects.clear();
  setTimeout(() => trace || editor.markNext(null)); // The editor may be in the middle of a change.
  say("Ready.");
  updateControls();
}

/** A disabled button would lose the focus, so they are only marked. */
function updateControls() {
  const position = byId("position");
  position.hidden = !trace;
  byId("stop").ariaDisabled = String(!engine.isBusy);
  byId("back").ariaDisabled = String(!trace || position.value === "0");
  byId("step").ariaDisabled = String(
    engine.isBusy || (trace !== null && position.value === position.max),
  );
}

function showTab(chosen) {
  for (const tab of tabs.items) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  tabs.setStop(chosen);
  if (byId("report").hidden) return;
  report?.open();
  report = null;
}

// The address

function currentAddress() {
  const parts = new URLSearchParams(lesson ? { lesson: lesson.name } : {});
  if (editor.text !== lesson?.script) parts.set("script", editor.text);
  return `#${parts}`;
}

function saveAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", currentAddress());
}

function edited() {
  forgetTrace();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(saveAddress, ADDRESS_DELAY);
}

function openAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  lesson =
    LESSONS.find(({ name }) => name === parts.get("lesson")) ??
    (parts.has("script") ? null : LESSONS[0]);
  stop();
  byId("lessons").value = lesson?.name ?? "";
  byId("lesson").hidden = !lesson;
  byId("lesson").replaceChildren(
    ...(lesson?.text.split("\n\n") ?? []).map((text) => element("p", "", prose(text))),
  );
  byId("output").replaceChildren();
  byId("report").replaceChildren(
    element("p", "empty", "Press Run to see which accesses are slow, and why."),
  );
  editor.text = parts.get("script") ?? lesson.script;
  showTab(byId("objects-tab"));
}

/** Back returns to the script as it was left. */
function chooseLesson() {
  const name = byId("lessons").value;
  saveAddress();
  history.pushState(null, "", `#${new URLSearchParams(name ? { lesson: name } : { script: "" })}`);
  openAddress();
}

async function share() {
  saveAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link is copied. It carries the script.");
  } catch {
    say("Copy the address of this page. It carries the script.");
  }
}

const tabs = new FocusGroup(byId("tabs"), "[role=tab]", showTab);
for (const tab of tabs.items) tab.onclick = () => showTab(tab);
byId("lessons").append(
  ...LESSONS.map(({ name, title }, index) =>
    element("option", { value: name }, `${index + 1}. ${title}`),
  ),
  Object.assign(element("option", {}, "Your own script"), { value: "" }),
);
byId("lessons").onchange = chooseLesson;
byId("share").onclick = share;
byId("run").onclick = run;
byId("stop").onclick = stop;
byId("step").onclick = () => step(1);
byId("back").onclick = () => step(-1);
byId("position").oninput = () => step(0);
addEventListener("popstate", openAddress);
openAddress();
updateControls();
