// https://nodejs.org/api/util.html#utilstyletextformat-text-options
"use strict";

const { inspect } = require("node/util");
const { invalidArgType } = require("support/errors");
const { expectBoolean, expectOneOf, expectString } = require("support/expect");

function showsColors(stream) {
  if (
    !["write", "pipe", "getReader", "getWriter"].some((key) => typeof stream?.[key] === "function")
  ) {
    throw invalidArgType("stream", ["ReadableStream", "WritableStream", "Stream"], stream);
  }
  return require("node/util/terminal").showsColors(stream);
}

function codesOf(format) {
  const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(typeof format === "string" && format)?.[1];
  if (digits === undefined) {
    return inspect.colors[
      expectOneOf(format, "format", Object.getOwnPropertyNames(inspect.colors))
    ];
  }
  const pairs =
    digits.length === 3 ? [...digits].map((digit) => digit + digit) : digits.match(/../g);
  return [`38;2;${pairs.map((pair) => parseInt(pair, 16)).join(";")}`, 39];
}

const escape = (code) => `\x1b[${code}m`;
const NORMAL_INTENSITY = 22;

/** Where styled text inside has switched the style off, it is switched on again. */
function reopened(text, [on, off]) {
  // Bold and dim add up, and so must be cleared. Any other style replaces its like.
  const again = off === NORMAL_INTENSITY ? escape(off) + escape(on) : escape(on);
  return text.replaceAll(escape(off), (found, at) =>
    at + found.length < text.length ? again : found,
  );
}

module.exports = function styleText(format, text, options = {}) {
  const { validateStream = true, stream } = options;
  expectString(text, "text");
  expectBoolean(validateStream, "options.validateStream");
  const isShown = !validateStream || showsColors(stream ?? require("node/process").stdout);
  const formats = (Array.isArray(format) ? format : [format]).filter((each) => each !== "none");
  const styles = formats.map(codesOf);
  if (!isShown) return text;
  const opening = styles.map(([on]) => escape(on));
  const closing = styles.map(([, off]) => escape(off)).reverse();
  return opening.join("") + styles.reduce(reopened, text) + closing.join("");
};
