// One step of a trace: the variables, and how one of them is stored.
import {
  FocusGroup,
  badge,
  element,
  plural,
} from "../../src/shapeling/inspect/explain/page/dom.js";
import {
  descriptorsOf,
  drawLayout,
  placeOf,
  table,
} from "../../src/shapeling/inspect/explain/page/layout.js";
import { TreePane, linkMaps } from "../../src/shapeling/inspect/explain/page/tree.js";

const isWatchable = (view) => "map" in view || "caches" in view;
const titled = (title, ...children) =>
  element("section", "pane", element("div", "title", element("h2", "", title)), children);

/** The state after some steps, with the maps that have been seen by then. */
function stateAt({ steps, parts }, index) {
  const step = steps[index];
  return {
    variables: new Map(step.variables.map(([name, part]) => [name, parts[part]])),
    protectors: parts[step.protectors],
    maps: linkMaps(steps.slice(0, index + 1).flatMap((each) => each.maps)),
  };
}

function describeChange(name, now, before) {
  if (now.caches)
    return before ? `The inline caches of ${name} have changed.` : `${name} is a function.`;
  if (!before || !("map" in before)) return `${name} has map #${now.map}.`;
  if (now.map !== before.map) return `${name} has moved from map #${before.map} to #${now.map}.`;
  if (now.enumCache && !before.enumCache) return `Map #${now.map} has filled its enum cache.`;
  if (now.isDeprecated && !before.isDeprecated) return `Map #${now.map} is now deprecated.`;
  return `${name} has changed, and kept its map.`;
}

function drawMap(view, map) {
  const flags = [map.isDictionary ? "dictionary" : "fast", view.isDeprecated && "deprecated"];
  const descriptors = descriptorsOf(map).map((each, i) => [
    each.key,
    placeOf(each),
    `[${each.attributes}] ${each.index === null ? "" : view.representations[i]}`,
  ]);
  return [
    table(`Map #${map.id}`, [
      ["mode", flags.filter(Boolean).join(", ")],
      ["in-object", plural(map.inObject, "slot")],
      ["elements kind", map.elementsKind],
      ["enum cache", view.enumCache ? `[${view.enumCache.join(", ")}]` : "not filled"],
      ["back pointer", map.parent ? `#${map.parent.id}` : "none"],
    ]),
    table("Its descriptors", descriptors) || element("p", "faint", "It has no descriptors."),
  ];
}

function drawCaches({ caches }) {
  return (
    table("Its feedback vector, by line", caches, ([, state]) => `state ${state}`) ||
    element("p", "faint", "It has no feedback yet.")
  );
}

/** The tables of one variable. Rows that were not there a step ago are marked. */
function drawVariable(view, maps, earlier = null) {
  const map = maps.get(view.map);
  const columns = view.caches
    ? [[drawCaches(view)]]
    : [drawLayout(map, view.sample), drawMap(view, map)];
  const node = element(
    "div",
    "columns layout",
    columns.map((tables) => element("div", "", tables)),
  );
  const known = new Set([...(earlier?.querySelectorAll("tr") ?? [])].map((row) => row.textContent));
  for (const row of earlier ? node.querySelectorAll("tr") : [])
    row.classList.toggle("hit", !known.has(row.textContent));
  return node;
}

export class ObjectsView {
  #chosen = null;
  #pinned = null; // The reader's own choice, which is shown whenever it is in scope.

  constructor(node) {
    this.node = node;
    this.next = element("p", { id: "next" });
    this.variables = element("div", { id: "variables", role: "group", "aria-label": "Variables" });
    this.change = element("p", { id: "change", "aria-live": "polite" });
    this.detail = element("div", { id: "detail" });
    this.protectors = element("p", { id: "protectors" });
    this.tree = new TreePane("watched-tree", (map) => this.#chooseMap(map));
    this.focus = new FocusGroup(this.variables, "button", (button) => button.click());
    this.clear();
  }

  clear() {
    this.#chosen = this.#pinned = null;
    this.node.replaceChildren(
      element(
        "p",
        "empty",
        "Press Step to go through the script, one statement at a time, and watch its objects.",
      ),
    );
  }

  /** `next` is the statement that has yet to run, if there is one. */
  show(trace, index, next) {
    this.now = stateAt(trace, index);
    this.before = index ? stateAt(trace, index - 1) : null;
    if (!this.next.isConnected) {
      const trees = titled("Transition tree", this.tree.node);
      this.node.replaceChildren(
        this.next,
        this.variables,
        this.change,
        this.detail,
        trees,
        titled("Protectors", this.protectors),
      );
    }
    const ending = trace.isCutShort
      ? `Only the first ${plural(index, "statement")} are recorded.`
      : "The script has ended.";
    this.next.replaceChildren(
      ...(next ? [`Next, on line ${next.line}: `, element("code", "", next.text)] : [ending]),
    );
    const watchable = [...this.now.variables]
      .filter(([, view]) => isWatchable(view))
      .map(([name]) => name);
    const changed = watchable.filter((name) => this.#hasChanged(name));
    // The view goes to what has just changed, unless what it shows has changed too.
    const isPinned = watchable.includes(this.#pinned);
    const wanted = isPinned ? [this.#pinned] : changed.length ? changed : watchable;
    if (!wanted.includes(this.#chosen))
      this.#chosen = wanted.find((name) => !this.now.variables.get(name).caches) ?? wanted[0];
    this.#drawVariables();
    this.#drawProtectors();
    this.#choose(this.#chosen);
  }

  /** A new name for an object that is as it was, such as a parameter, is no news. */
  #hasChanged(name) {
    const view = this.now.variables.get(name);
    const earlier = this.before?.variables ?? new Map();
    if (earlier.has(name)) return earlier.get(name) !== view;
    return ![...earlier.values()].includes(view);
  }

  #drawVariables() {
    const chips = [...this.now.variables].map(([name, view]) => {
      const parts = [element("b", "", name), " ", "map" in view ? `#${view.map}` : view.text];
      if (!isWatchable(view)) return element("span", "chip", parts);
      return element(
        "button",
        {
          class: "chip",
          tabindex: -1,
          "data-name": name,
          onclick: () => this.#choose((this.#pinned = name)),
        },
        parts,
      );
    });
    this.variables.replaceChildren(
      ...(chips.length ? chips : [element("span", "faint", "No variable has a value yet.")]),
    );
  }

  #drawTree(chosen) {
    const cached = (chosen?.cachedMaps ?? []).map((id) => this.now.maps.get(id)).filter(Boolean);
    const lit = new Map(cached.map((map) => [map, "cached"]));
    for (const [name, view] of this.now.variables) {
      const map = this.now.maps.get(view.map);
      if (map) lit.set(map, lit.has(map) ? `${lit.get(map)}, ${name}` : name);
    }
    if (lit.size) this.tree.draw(lit);
    else this.tree.say("No variable holds an object.");
  }

  #drawProtectors() {
    const badges = Object.entries(this.now.protectors).map(([name, holds]) =>
      badge(
        holds ? "monomorphic" : "megamorphic",
        `${name.replaceAll("_", " ")}${holds ? "" : ": broken"}`,
      ),
    );
    this.protectors.replaceChildren(...badges);
  }

  #chooseMap(map) {
    const owner = [...this.now.variables].find(([, view]) => view.map === map.id);
    if (owner) this.#choose(owner[0]);
  }

  #choose(name) {
    this.#chosen = name;
    for (const button of this.focus.items) {
      button.ariaPressed = String(button.dataset.name === name);
      if (button.dataset.name === name) this.focus.setStop(button);
    }
    const view = this.now.variables.get(name);
    const earlier = this.before?.variables.get(name);
    const broken = Object.keys(this.now.protectors).filter(
      (key) => this.before?.protectors[key] && !this.now.protectors[key],
    );
    this.change.textContent = [
      view && this.#hasChanged(name) && describeChange(name, view, earlier),
      ...broken.map((key) => `The ${key.replaceAll("_", " ")} protector has broken.`),
    ]
      .filter(Boolean)
      .join(" ");
    const old = earlier && isWatchable(earlier) ? drawVariable(earlier, this.before.maps) : null;
    this.detail.replaceChildren(view ? drawVariable(view, this.now.maps, old) : "");
    const hadFocus = this.tree.node.contains(document.activeElement);
    this.#drawTree(view);
    if (view && "map" in view) this.tree.select(this.now.maps.get(view.map));
    if (hadFocus) this.tree.node.querySelector('[tabindex="0"]')?.focus();
  }
}
