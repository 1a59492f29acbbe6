// What every component is built with. Nothing here ever parses text as HTML.

const MOVES = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** `properties` is a class name, or attributes and `on...` handlers. Strings become text nodes. */
export function element(tag, properties, ...children) {
  return fill(document.createElement(tag), properties, children);
}

export function svg(tag, properties, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

function fill(node, properties, children) {
  const entries = Object.entries(
    typeof properties === "string" ? { class: properties } : properties,
  );
  for (const [name, value] of entries) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== "") node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

export const link = (text, onclick) => element("button", { class: "link", onclick }, text);
export const badge = (tone, text) => element("span", `badge ${tone}`, text);
export const count = (number) => number.toLocaleString("en");

export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

/** Code stands between backticks. `plain` may make more of the rest. */
export function prose(text, plain = (part) => part) {
  return text.split("`").flatMap((part, i) => (i % 2 ? element("code", "", part) : plain(part)));
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Moves a class from whatever has it in `container` to these nodes. */
export function markOnly(container, className, nodes) {
  for (const node of container.querySelectorAll(`.${className}`)) node.classList.remove(className);
  for (const node of nodes) node.classList.add(className);
}

/** Scrolls one pane, and not the page, if the node is not wholly in view. */
export function scrollWithin(pane, node, inset = 0) {
  const box = node.getBoundingClientRect();
  const view = pane.getBoundingClientRect();
  const left = view.left + inset;
  const width = pane.clientWidth - inset;
  if (box.top < view.top || box.bottom > view.top + pane.clientHeight) {
    pane.scrollTop += box.top - view.top - Math.max(0, pane.clientHeight - box.height) / 2;
  }
  if (box.left < left || box.right > left + width) {
    pane.scrollLeft += box.left - left - Math.max(0, width - box.width) / 2;
  }
}

/** Many items that are one stop for Tab. Arrow keys, Home and End move among them. */
export class FocusGroup {
  constructor(container, selector, onMove = () => {}) {
    Object.assign(this, { container, selector, onMove });
    container.addEventListener("focusin", ({ target }) => {
      if (target.matches(selector)) this.setStop(target);
    });
    container.addEventListener("keydown", (event) => this.#press(event));
  }

  get items() {
    const all = this.container.querySelectorAll(this.selector);
    return [...all].filter((item) => !item.closest("[hidden]"));
  }

  setStop(item = this.items[0]) {
    for (const old of this.container.querySelectorAll('[tabindex="0"]')) {
      if (old.matches(this.selector)) old.setAttribute("tabindex", -1);
    }
    item?.setAttribute("tabindex", 0);
  }

  #press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !target.matches(this.selector)) return;
    if (key === "Enter" || key === " ") {
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else if (key in MOVES || key === "Home" || key === "End") {
      const { items } = this;
      const ends = { Home: 0, End: items.length - 1 };
      const next = items[ends[key] ?? items.indexOf(target) + MOVES[key]];
      next?.focus();
      if (next) this.onMove(next);
    } else {
      return;
    }
    event.preventDefault();
  }
}
