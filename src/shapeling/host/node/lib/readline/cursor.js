// Moving a terminal's cursor and clearing its screen, by ECMA-48's control sequences.
"use strict";

const { codedError, invalidArgValue } = require("support/errors");
const { expectFunction } = require("support/expect");
const { nextTick } = require("support/tools");

function steps(count, backward, forward) {
  if (count < 0) return `\x1b[${-count}${backward}`;
  return count > 0 ? `\x1b[${count}${forward}` : "";
}

const sequences = {
  cursorTo: (x, y) => (typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  moveCursor: (dx, dy) => steps(dx, "D", "C") + steps(dy, "A", "B"),
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => "\x1b[0J",
};

function send(stream, text, callback) {
  if (callback !== undefined) expectFunction(callback, "callback");
  if (stream !== undefined && stream !== null && text !== "") return stream.write(text, callback);
  if (callback) nextTick(callback, null);
  return true;
}

function cursorTo(stream, x, y, callback) {
  if (typeof y === "function") [y, callback] = [undefined, y];
  if (Number.isNaN(x)) throw invalidArgValue("x", x);
  if (Number.isNaN(y)) throw invalidArgValue("y", y);
  if (typeof x === "number") return send(stream, sequences.cursorTo(x, y), callback);
  if (!stream || typeof y !== "number") return send(stream, "", callback);
  const message = "Cannot set cursor row without setting its column";
  throw codedError(TypeError, "ERR_INVALID_CURSOR_POS", message);
}

function moveCursor(stream, dx, dy, callback) {
  return send(stream, sequences.moveCursor(dx, dy), callback);
}

function clearLine(stream, direction, callback) {
  return send(stream, sequences.clearLine(direction), callback);
}

function clearScreenDown(stream, callback) {
  return send(stream, sequences.clearScreenDown(), callback);
}

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor, sequences };
