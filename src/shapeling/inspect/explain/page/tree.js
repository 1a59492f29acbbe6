// The transition trees that hold some maps, drawn from left to right.
import { FocusGroup, element, markOnly, plural, scrollWithin, svg } from "./dom.js";

const TREE = { row: 30, margin: 14, character: 6.7, bend: 26, wholeTree: 30, longRun: 3 };
const textWidth = (text) => text.length * TREE.character;

/** By id, each with its `parent` and `children`. */
export function linkMaps(list) {
  const maps = new Map(list.map((map) => [map.id, { ...map, children: [] }]));
  for (const map of maps.values()) (map.parent = maps.get(map.parent))?.children.push(map);
  return maps;
}

function isSmall(root) {
  const found = [root];
  for (const map of found) {
    if (found.length + map.children.length > TREE.wholeTree) return false;
    found.push(...map.children);
  }
  return true;
}

function caption(root) {
  return `${root.className}, ${root.isDictionary ? "dictionary" : plural(root.inObject, "slot")}`;
}

/** A small tree is drawn whole; of a large one, only the paths to the maps that are lit. */
class Drawing {
  edges = svg("g", {});
  nodes = svg("g", {});
  onPath = new Set();
  rows = 0;
  width = 0;
  isPruned = false;

  constructor(lit, choose) {
    Object.assign(this, { lit, choose });
    for (let map of lit.keys()) for (; map; map = map.parent) this.onPath.add(map);
    for (const root of [...this.onPath].filter((map) => !map.parent)) {
      this.isWhole = isSmall(root);
      this.isPruned ||= !this.isWhole;
      const y = TREE.margin + this.rows * TREE.row;
      this.edges.append(svg("text", { class: "caption", x: TREE.margin, y: y + 4 }, caption(root)));
      this.width = Math.max(this.width, textWidth(caption(root)) + 2 * TREE.margin);
      this.rows += 0.5;
      this.#place(root, TREE.margin);
    }
    const height = this.rows * TREE.row + TREE.margin;
    this.node = svg("svg", { width: this.width, height, role: "group" }, this.edges, this.nodes);
  }

  #childrenOf(map) {
    return map.children.filter((child) => this.isWhole || this.onPath.has(child));
  }

  #place(map, x) {
    const name = `#${map.id} ${this.lit.get(map) ?? ""}`.trim();
    const size = textWidth(name) + 14;
    const y = TREE.margin + this.rows * TREE.row + 8;
    this.nodes.append(this.#pill(map, name, { x, y, size }));
    const branches = this.#childrenOf(map).sort((a, b) => this.onPath.has(b) - this.onPath.has(a));
    for (const first of branches) this.#branch(first, x + size, y, branches.length > 1);
    if (!branches.length) this.rows++;
    this.width = Math.max(this.width, x + size + TREE.margin);
    return y;
  }

  #branch(first, from, y, forks) {
    // A long run with nothing to see on the way is drawn as one edge.
    let run = [first];
    while (!this.lit.has(run.at(-1)) && this.#childrenOf(run.at(-1)).length === 1) {
      run.push(this.#childrenOf(run.at(-1))[0]);
    }
    if (run.length < TREE.longRun && this.isWhole) run = [first];
    const names = run.map((each) => each.transition);
    const label =
      names.length > 4
        ? `${names[0]}, … ${names.length - 2} more, ${names.at(-1)}`
        : names.join(", ");
    const turn = from + (forks ? TREE.bend : 8);
    const to = turn + textWidth(label) + 10;
    const end = this.#place(run.at(-1), to);
    const spine = from + 9;
    const bend = end === y ? "" : `Q${spine} ${y} ${spine} ${y + 9}V${end - 9}q0 9 9 9`;
    const text = svg("text", { x: turn, y: end - 5 }, label, svg("title", {}, names.join(", ")));
    const path = svg("path", { d: `M${from} ${y}${bend}H${to}` });
    this.edges.prepend(svg("g", this.onPath.has(first) ? "on" : "", path, text));
  }

  #pill(map, name, { x, y, size }) {
    return svg(
      "g",
      {
        class: this.lit.has(map) ? "map lit" : "map",
        "data-map": map.id,
        tabindex: -1,
        role: "button",
        onclick: () => this.choose(map),
      },
      svg("title", {}, `${name}: ${map.label}`),
      svg("rect", { x, y: y - 10, width: size, height: 20, rx: 10 }),
      svg("text", { x: x + size / 2, y: y + 4 }, name),
    );
  }
}

export class TreePane {
  constructor(id, choose) {
    this.choose = choose;
    this.node = element("div", { id, class: "scroll tree" });
    this.focus = new FocusGroup(this.node, ".map");
  }

  /** `lit` has a word or two for each map to light up. Says whether any branch is left out. */
  draw(lit) {
    const drawing = new Drawing(lit, this.choose);
    this.node.replaceChildren(drawing.node);
    this.focus.setStop();
    return drawing.isPruned;
  }

  say(text) {
    this.node.replaceChildren(element("p", "empty", text));
  }

  select(map) {
    const pill = this.node.querySelector(`[data-map="${map.id}"]`);
    markOnly(this.node, "selected", pill ? [pill] : []);
    if (!pill) return;
    this.focus.setStop(pill);
    scrollWithin(this.node, pill);
  }
}
