// Keeps a terminal showing an interface's prompt, line and cursor.
"use strict";

const { widthOf } = require("node/bindings/readline");
const { stripEscapes } = require("support/bindings/inspect");
const { clearScreenDown, cursorTo, moveCursor } = require("node/readline/cursor");

/** Where the cursor is after `text`, on a screen that wraps at `columns`. */
function positionAfter(text, { columns, tabSize }) {
  let rows = 0;
  let offset = 0;
  for (const [piece] of stripEscapes(text).matchAll(/[ -~]+|./gsu)) {
    if (piece === "\n") {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else if (piece === "\t") {
      offset += tabSize - (offset % tabSize);
    } else {
      const width = piece < " " ? 0 : widthOf(piece);
      // A wide character is not split between rows.
      if (piece > "~" && width === 2 && (offset + 1) % columns === 0) offset++;
      offset += width;
    }
  }
  const cols = offset % columns;
  return { cols, rows: rows + (offset - cols) / columns };
}

function redraw(rl) {
  const text = rl._prompt + rl.line;
  const end = positionAfter(text, rl);
  const cursor = rl.getCursorPos();
  moveCursor(rl.output, 0, -rl.prevRows);
  cursorTo(rl.output, 0);
  clearScreenDown(rl.output);
  rl._writeToOutput(text);
  if (end.cols === 0) rl._writeToOutput(" "); // Or the terminal would not begin the next row.
  cursorTo(rl.output, cursor.cols);
  moveCursor(rl.output, 0, Math.min(0, cursor.rows - end.rows));
  rl.prevRows = cursor.rows;
}

function placeCursor(rl, index) {
  if (index === rl.cursor) return;
  const from = rl.getCursorPos();
  rl.cursor = Math.max(0, Math.min(index, rl.line.length));
  const to = rl.getCursorPos();
  if (from.rows === to.rows) moveCursor(rl.output, to.cols - from.cols, 0);
  else rl._refreshLine();
}

/** Completions in columns. An empty one separates groups. */
function tabulate(items, columns) {
  const cellWidth = Math.max(...items.map((item) => widthOf(item))) + 2;
  const perRow = Number.isFinite(columns) ? Math.floor(columns / cellWidth) || 1 : 1;
  const rows = [];
  let row = null;
  for (const item of items) {
    if (item === "" || row === null || row.length === perRow) rows.push((row = []));
    if (item === "") row = null;
    else row.push(item);
  }
  const pad = (item) => item + " ".repeat(cellWidth - widthOf(item));
  const lines = rows.map((cells) => cells.slice(0, -1).map(pad).join("") + (cells.at(-1) ?? ""));
  return `\r\n${lines.join("\r\n")}\r\n\r\n`;
}

module.exports = { placeCursor, positionAfter, redraw, tabulate };
