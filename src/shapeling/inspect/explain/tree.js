// The transition trees that hold some maps, drawn from left to right.
/* global plural */
/* exported drawTree */
"use strict";

const TREE = { row: 28, margin: 14, character: 6.7, bend: 26, wholeTree: 30, longRun: 3 };

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function countMaps(root, limit) {
  const found = [root];
  for (let i = 0; i < found.length && found.length <= limit; i++) found.push(...found[i].children.slice(0, limit));
  return found.length;
}

// `counts` has the maps to light up. A small tree is drawn whole; of a large one, only their paths.
function drawTree(counts, choose) {
  const onPath = new Set(), roots = new Set();
  for (let map of counts.keys()) {
    for (; map && !onPath.has(map); map = map.parent) {
      onPath.add(map);
      if (!map.parent) roots.add(map);
    }
  }
  const edges = svg("g", {}), nodes = svg("g", {});
  let rows = 0, width = 0, pruned = false;
  const textWidth = (text) => text.length * TREE.character;

  function place(map, x, isWhole) {
    const name = `#${map.id}`, size = textWidth(name) + 14;
    const childrenOf = (each) => each.children.filter((child) => isWhole || onPath.has(child));
    const branches = childrenOf(map).sort((a, b) => onPath.has(b) - onPath.has(a));
    const y = TREE.margin + rows * TREE.row + 8;
    const count = counts.has(map) ? `${counts.get(map).toLocaleString("en")}×` : "";
    if (!branches.length) {
      rows++;
      nodes.append(svg("text", { x: x + size + 7, y: y + 4 }, count));
      width = Math.max(width, x + size + textWidth(count) + 2 * TREE.margin);
    }
    for (const first of branches) {
      // A long run with nothing to see on the way is drawn as one edge.
      let run = [first];
      while (!counts.has(run.at(-1)) && childrenOf(run.at(-1)).length === 1) run.push(childrenOf(run.at(-1))[0]);
      if (run.length < TREE.longRun && isWhole) run = [first];
      const names = run.map((each) => each.transition);
      const label = names.length > 4 ? `${names[0]}, … ${names.length - 2} more, ${names.at(-1)}` : names.join(", ");
      const from = x + size, turn = from + (branches.length > 1 ? TREE.bend : 8);
      const to = turn + textWidth(label) + 10;
      const childY = place(run.at(-1), to, isWhole), spine = from + 9;
      const path = childY === y ? `M${from} ${y}H${to}` : `M${from} ${y}Q${spine} ${y} ${spine} ${y + 9}V${childY - 9}q0 9 9 9H${to}`;
      const edge = svg("g", { class: onPath.has(first) ? "on" : "" }, svg("path", { d: path }),
        svg("text", { x: turn, y: childY - 5 }, label, svg("title", {}, names.join(", "))));
      edges.prepend(edge);
    }
    const node = svg("g", { class: counts.has(map) ? "map lit" : "map", "data-map": map.id, tabindex: 0, role: "button" },
      svg("title", {}, `${map.label} ${count}`),
      svg("rect", { x, y: y - 9, width: size, height: 18, rx: 9 }),
      svg("text", { x: x + size / 2, y: y + 4 }, name));
    node.onclick = () => choose(map);
    node.onkeydown = (event) => event.key === "Enter" && choose(map);
    nodes.append(node);
    return y;
  }

  const caption = (root) => (root.isDictionary ? `${root.className}, dictionary` : `${root.className}, ${plural(root.inObject, "slot")}`);
  const indent = TREE.margin + 8 + Math.max(0, ...[...roots].map((root) => textWidth(caption(root))));
  for (const root of roots) {
    const isWhole = countMaps(root, TREE.wholeTree) <= TREE.wholeTree;
    pruned ||= !isWhole;
    const y = place(root, indent, isWhole);
    edges.append(svg("g", { class: "on" }, svg("text", { x: indent - 8, y: y + 4, "text-anchor": "end" }, caption(root))));
  }
  return { pruned, drawing: svg("svg", { width, height: rows * TREE.row + 2 * TREE.margin }, edges, nodes) };
}
