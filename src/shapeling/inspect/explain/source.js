// The source pane. Long lines are cut into rows of one height, so the browser lays out only the
// blocks in view, and a position can be scrolled to by arithmetic.
/* global plural, toneOf */
/* exported SourcePane */
"use strict";

const ROW_HEIGHT = 19;
const BLOCK_ROWS = 50;
const GUTTER_COLUMNS = 9;
const TOKENS = new RegExp(
  "(^\\s*(?://|/?\\*).*)|(?<![.\\w$])(?:async|await|break|case|catch|class|const|continue|delete|" +
  "do|else|export|extends|finally|for|function|if|import|let|new|return|static|switch|this|throw|" +
  "try|typeof|var|while|yield)(?![\\w$])", "g");

// Strings among the children become text nodes: nothing on this page is ever parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function appendCode(row, text, startsLine) {
  let done = 0;
  for (const match of text.matchAll(TOKENS)) {
    if (match[1] && !startsLine) continue;
    row.append(text.slice(done, match.index), element("span", match[1] ? "comment" : "keyword", match[0]));
    done = match.index + match[0].length;
  }
  row.append(text.slice(done));
}

class SourcePane {
  constructor(node, data, select) {
    Object.assign(this, { node, select, file: null, columns: 0 });
    this.texts = new Map(data.sources);
    this.sites = groupBy(data.sites, (site) => site.file);
    this.falls = groupBy(data.falls, (fall) => fall.file);
  }

  show(file) {
    const ruler = this.node.appendChild(element("span", "", "0".repeat(20)));
    const columns = Math.max(30, Math.floor((this.node.clientWidth * 20) / ruler.offsetWidth) - GUTTER_COLUMNS - 2);
    ruler.remove();
    if (file === this.file && columns === this.columns) return;
    Object.assign(this, { file, columns, rows: [], firstRows: [], marks: new Map() });
    const sites = groupBy(this.sites.get(file) ?? [], (site) => site.line);
    const falls = groupBy(this.falls.get(file) ?? [], (fall) => fall.line);
    this.texts.get(file).split(/\r\n?|[\n\u2028\u2029]/).forEach((text, index) => {
      this.firstRows[index + 1] = this.rows.length;
      this.addLine(text, index + 1, sites.get(index + 1) ?? []);
      for (const fall of (falls.get(index + 1) ?? []).reverse()) {
        const row = this.rows[this.rowIndex(fall)];
        row.classList.add("fall");
        row.onclick = () => this.select(fall);
      }
    });
    const blocks = document.createDocumentFragment();
    for (let start = 0; start < this.rows.length; start += BLOCK_ROWS) {
      const block = blocks.appendChild(element("div", "block", ...this.rows.slice(start, start + BLOCK_ROWS)));
      block.style.height = `${block.childElementCount * ROW_HEIGHT}px`;
    }
    this.node.replaceChildren(blocks);
  }

  addLine(text, line, sites) {
    // The site that each character belongs to. A slow one wins, and else the shortest.
    const owners = [];
    for (const site of [...sites].reverse().sort((a, b) => !!a.cause - !!b.cause || b.length - a.length)) {
      for (let i = 0; i < site.length; i++) owners[site.column - 1 + i] = site;
    }
    for (let start = 0; start === 0 || start < text.length; start += this.columns) {
      const row = element("div", "row");
      row.dataset.line = start ? "↪" : line;
      const end = Math.min(start + this.columns, text.length);
      for (let from = start, to = start; from < end; from = to) {
        while (to < end && owners[to] === owners[from]) to++;
        if (owners[from]) row.append(this.mark(owners[from], text.slice(from, to)));
        else appendCode(row, text.slice(from, to), from === 0 && to === text.length);
      }
      this.rows.push(row);
    }
  }

  mark(site, text) {
    const mark = element("mark", toneOf(site), text);
    mark.title = `${site.kind}, ${site.state}, ${plural(site.accesses, "access")}`;
    mark.onclick = (event) => {
      event.stopPropagation();
      this.select(site);
    };
    this.marks.set(site, [...(this.marks.get(site) ?? []), mark]);
    return mark;
  }

  rowIndex({ line, column }) {
    const next = this.firstRows[line + 1] ?? this.rows.length;
    return Math.min(this.firstRows[line] + Math.floor((column - 1) / this.columns), next - 1);
  }

  // Lights up a site, or the row of any other position.
  reveal(position) {
    this.show(position.file);
    const index = this.rowIndex(position);
    const marks = this.marks.get(position);
    if (marks) this.highlight("selected", marks);
    this.highlight("origin", marks ? [] : [this.rows[index]]);
    const top = index * ROW_HEIGHT, { scrollTop, clientHeight } = this.node;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) this.node.scrollTop = top - clientHeight / 2;
  }

  highlight(className, nodes) {
    for (const node of this.node.querySelectorAll(`.${className}`)) node.classList.remove(className);
    for (const node of nodes) node.classList.add(className);
  }
}
