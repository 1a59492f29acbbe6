// Turns what a terminal sends into "keypress" events.
// https://invisible-island.net/xterm/ctlseqs/ctlseqs.html#h2-PC-Style-Function-Keys
"use strict";

const { StringDecoder } = require("node/string_decoder");
const { cancel, startTimer } = require("support/bindings/loop");

const ESCAPE = "\x1b";
const ESCAPE_CODE_TIMEOUT = 500;

const CHARACTERS = {
  "\r": "return",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  " ": "space",
  [ESCAPE]: "escape",
};
const LETTERS = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  E: "clear",
  F: "end",
  H: "home",
  P: "f1",
  Q: "f2",
  R: "f3",
  S: "f4",
  Z: "tab",
};
const NUMBERS = {
  1: "home",
  2: "insert",
  3: "delete",
  4: "end",
  5: "pageup",
  6: "pagedown",
  7: "home",
  8: "end",
  11: "f1",
  12: "f2",
  13: "f3",
  14: "f4",
  15: "f5",
  17: "f6",
  18: "f7",
  19: "f8",
  20: "f9",
  21: "f10",
  23: "f11",
  24: "f12",
  200: "paste-start",
  201: "paste-end",
};

/* eslint-disable no-control-regex */
const UNFINISHED = /^\x1b\x1b?(O\d?|\[\[?\d{0,3}(;\d?)?)?$/;
const FUNCTION_KEY = /^\x1b\x1b?(O|\[\[?)(\d*)(?:;(\d*))?(.)$/su;
/* eslint-enable no-control-regex */

function describeFunctionKey([, prefix, number, modifier, last]) {
  const isNumbered = number !== "" && "~$^".includes(last);
  const isLetter = !isNumbered && (number.length < 2 || modifier !== undefined);
  const bits = ((isLetter ? (modifier ?? number) : modifier) || 1) - 1;
  // rxvt tells of Shift and Ctrl by the last character.
  const isLower = isLetter && /[a-e]/.test(last);
  let name = isNumbered
    ? NUMBERS[number]
    : isLetter && LETTERS[isLower ? last.toUpperCase() : last];
  if (prefix === "[[" && /[A-E]/.test(last)) name = `f${last.charCodeAt(0) - 64}`;
  return {
    name: name || "undefined",
    ctrl: Boolean(bits & 4) || last === "^" || (isLower && prefix === "O"),
    meta: Boolean(bits & 10),
    shift: Boolean(bits & 1) || last === "$" || last === "Z" || (isLower && prefix === "["),
    code: prefix + (isLetter ? "" : number) + last,
  };
}

function describeKey(sequence) {
  const meta = sequence[0] === ESCAPE;
  const match = meta && FUNCTION_KEY.exec(sequence);
  if (match) return { sequence, ...describeFunctionKey(match) };
  const character = sequence.at(-1);
  const key = { sequence, name: CHARACTERS[character], ctrl: false, meta, shift: false };
  if (key.name !== undefined) return key;
  if (character <= "\x1a" && !meta) {
    return { ...key, name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true };
  }
  if (!/[0-9a-zA-Z]/.test(character)) return key;
  const name = character.toLowerCase();
  return { ...key, name, shift: name !== character };
}

const decoded = new WeakSet();

function emitKeypressEvents(stream, owner = {}) {
  if (decoded.has(stream)) return;
  decoded.add(stream);
  const decoder = new StringDecoder("utf8");
  let pending = "";
  let timer = null;

  function emitPending() {
    const sequence = pending;
    pending = "";
    stream.emit("keypress", sequence[0] === ESCAPE ? undefined : sequence, describeKey(sequence));
  }
  function onData(data) {
    if (stream.listenerCount("keypress") === 0) {
      stream.removeListener("data", onData);
      stream.on("newListener", onNewListener);
      return;
    }
    const characters = [...decoder.write(data)];
    if (characters.length > 0 && timer) cancel(timer);
    characters.forEach((character, index) => {
      // A tab in the middle of pasted text is only a tab.
      owner.isCompletionEnabled = index === characters.length - 1;
      pending += character;
      if (pending[0] !== ESCAPE || !UNFINISHED.test(pending)) emitPending();
    });
    // Only time tells the Escape key from the start of a sequence.
    if (characters.at(-1) === ESCAPE && pending !== "") {
      timer = startTimer(emitPending, owner.escapeCodeTimeout ?? ESCAPE_CODE_TIMEOUT);
    }
  }
  function onNewListener(type) {
    if (type !== "keypress") return;
    stream.on("data", onData);
    stream.removeListener("newListener", onNewListener);
  }

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}

module.exports = { emitKeypressEvents };
