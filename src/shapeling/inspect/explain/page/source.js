// The source pane. Rows have one height and never wrap, so the browser lays out only the blocks in
// view, and a resize moves nothing.
import { FocusGroup, element, groupBy, markOnly, scrollWithin } from "./dom.js";

const ROW_HEIGHT = 19;
const BLOCK_ROWS = 50;
const LONGEST_LINE = 200; // A longer one is cut into rows.
const ROW_LENGTH = 80;
const STYLES = ["", "comment", "keyword", "keyword", "string", "number"];

export function toneOf(finding) {
  if (finding.rule || finding.cause === "dictionary mode") return "dictionary";
  return finding.why && !finding.actionable ? "harmless" : finding.state;
}

/** Of two that overlap, the later is marked: the slow one, and else the shorter. */
function byPrecedence(a, b) {
  const rank = (each) => (each.targets ? 0 : 1 + Boolean(each.cause) + each.actionable);
  return rank(a) - rank(b) || b.length - a.length;
}

/** One file, drawn. */
class Listing {
  rows = [];
  lines = []; // By number: its rows, how long they are, and its marks.
  scroll = { left: 0, top: 0 };

  constructor({ text, styles }, sites, falls, select) {
    Object.assign(this, { text, select, styles: new Uint8Array(text.length) });
    for (let i = 0, at = 0; i < styles.length; at += styles[i + 1], i += 2) {
      this.styles.fill(styles[i], at, at + styles[i + 1]);
    }
    const sitesAt = groupBy(sites.toReversed().sort(byPrecedence), (site) => site.line);
    const fallsAt = groupBy(falls, (fall) => fall.line);
    let start = 0;
    let number = 0;
    for (const end of text.matchAll(/\r\n?|[\n\u2028\u2029]|$/g)) {
      this.#addLine(++number, start, end.index, sitesAt.get(number) ?? []);
      for (const fall of fallsAt.get(number) ?? []) this.#addFall(fall);
      start = end.index + end[0].length;
    }
    this.node = element("div", "listing");
    this.node.style.setProperty("--digits", String(number).length);
    for (let first = 0; first < this.rows.length; first += BLOCK_ROWS) {
      const rows = this.rows.slice(first, first + BLOCK_ROWS);
      const block = this.node.appendChild(element("div", "block", rows));
      block.style.height = `${rows.length * ROW_HEIGHT}px`;
    }
    const widths = this.rows.map(({ textContent }) => textContent.replace(/[^ -~]/g, "  ").length);
    this.node.style.setProperty(
      "--columns",
      widths.reduce((a, b) => Math.max(a, b)),
    );
  }

  #addLine(number, start, end, sites) {
    const owners = [];
    for (const site of sites) {
      const last = Math.min(end - start, site.column - 1 + site.length);
      for (let i = site.column - 1; i < last; i++) owners[i] = site;
    }
    const width = end - start > LONGEST_LINE ? ROW_LENGTH : Infinity;
    const line = (this.lines[number] = { rows: [], width, marks: [] });
    for (let first = start; first === start || first < end; first += width) {
      const row = element(
        "div",
        "row",
        element("span", { class: "gutter", "data-line": first === start ? number : "↪" }),
      );
      const last = Math.min(first + width, end);
      for (let from = first, to = first; from < last; from = to) {
        const owner = owners[from - start];
        const isSame = () =>
          owners[to - start] === owner && (owner || this.styles[to] === this.styles[from]);
        while (to < last && isSame()) to++;
        const text = this.text.slice(from, to);
        const style = STYLES[this.styles[from]];
        row.append(owner ? this.#mark(owner, text) : style ? element("span", style, text) : text);
        if (owner) line.marks.push({ node: row.lastChild, column: from - start + 1 });
      }
      line.rows.push(row);
      this.rows.push(row);
    }
  }

  #mark(site, text) {
    const title = `${site.action} of ${site.expression}, ${site.state}`;
    const onclick = () => this.select(site);
    return element(
      "mark",
      { class: toneOf(site), role: "button", tabindex: -1, title, onclick },
      text,
    );
  }

  #addFall(fall) {
    const title = `Fall into dictionary mode: ${fall.why}`;
    const onclick = () => this.select(fall);
    const row = this.rowAt(fall);
    if (row.classList.contains("fall")) return;
    row.classList.add("fall");
    row.firstChild.append(element("button", { tabindex: -1, title, "aria-label": title, onclick }));
  }

  rowAt({ line, column }) {
    const { rows, width } = this.lines[line] ?? this.lines.at(-1);
    return rows[Math.min(Math.floor((column - 1) / width), rows.length - 1)];
  }

  marksOf({ line, column, length }) {
    const marks = this.lines[line]?.marks ?? [];
    const inside = marks.filter((mark) => mark.column >= column && mark.column < column + length);
    return inside.map((mark) => mark.node);
  }
}

export class SourcePane {
  #listings = new Map();
  #shown = null;

  constructor(data, select) {
    this.data = data;
    this.select = select;
    this.node = element("div", { id: "source", class: "scroll" });
    const options = data.sources.map(({ name }) => element("option", { value: name }, name));
    const onchange = () => this.show(this.chooser.value);
    this.chooser = element("select", { id: "files", "aria-label": "File", onchange }, options);
    this.focus = new FocusGroup(this.node, "mark, .fall button");
  }

  /** Each file keeps the place that its reader had got to. */
  show(file) {
    const listing = this.#listings.get(file) ?? this.#draw(file);
    if (listing === this.#shown) return;
    if (this.#shown) this.#shown.scroll = { left: this.node.scrollLeft, top: this.node.scrollTop };
    this.#shown = listing;
    this.chooser.value = file;
    this.node.replaceChildren(listing.node);
    this.node.scrollTo(listing.scroll);
    this.focus.setStop(listing.node.querySelector('[tabindex="0"]') ?? undefined);
  }

  #draw(file) {
    const { sources, sites, calls, falls } = this.data;
    const own = (findings) => findings.filter((each) => each.file === file);
    const source = sources.find(({ name }) => name === file);
    const listing = new Listing(source, own([...sites, ...calls]), own(falls), this.select);
    this.#listings.set(file, listing);
    return listing;
  }

  revealFinding(finding) {
    this.show(finding.file);
    const marks = this.#shown.marksOf(finding);
    this.#light("selected", marks);
    if (!marks.length) return this.revealPlace(finding);
    this.#light("origin", []);
    this.focus.setStop(marks[0]);
    this.#scrollTo(marks[0]);
  }

  /** With no place, no line stays lit. */
  revealPlace(place) {
    if (place) this.show(place.file);
    const row = place && this.#shown.rowAt(place);
    this.#light("origin", row ? [row] : []);
    if (row) this.#scrollTo(row);
  }

  #light(className, nodes) {
    for (const { node } of this.#listings.values()) markOnly(node, className, []);
    markOnly(this.node, className, nodes);
  }

  #scrollTo(node) {
    const row = node.closest(".row");
    // The pane itself may be off screen, and is to be ready when the reader gets there.
    const { parentNode: block } = row;
    const near = [block.previousSibling, block, block.nextSibling];
    markOnly(this.node, "near", near.filter(Boolean));
    scrollWithin(this.node, node, node === row ? 0 : row.firstChild.offsetWidth);
  }
}
