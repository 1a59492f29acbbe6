// https://nodejs.org/api/process.html#processemitwarningwarning-options
"use strict";

const process = require("node/process");
const { invalidArgType } = require("support/errors");
const { expectString } = require("support/expect");
const { nextTick } = require("support/tools");

/** The arguments after the first may be one object of options. */
function createWarning(message, type, code, origin) {
  let detail;
  if (typeof type === "object" && type !== null && !Array.isArray(type)) {
    ({ type, code, detail, ctor: origin = origin } = type);
  } else if (typeof type === "function") {
    [type, code, origin] = [undefined, undefined, type];
  }
  if (typeof code === "function") [code, origin] = [undefined, code];
  if (type !== undefined) expectString(type, "type");
  if (code !== undefined) expectString(code, "code");
  if (message instanceof Error) return message;
  if (typeof message !== "string") throw invalidArgType("warning", ["Error", "string"], message);

  const warning = new Error(message);
  warning.name = type || "Warning";
  if (code !== undefined) warning.code = code;
  if (typeof detail === "string") warning.detail = detail;
  Error.captureStackTrace(warning, origin);
  return warning;
}

function emitWarning(...args) {
  const warning = createWarning(...args);
  const isDeprecation = warning.name === "DeprecationWarning";
  if (isDeprecation && process.noDeprecation) return;
  const shouldThrow = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (shouldThrow) throw warning;
    process.emit("warning", warning);
  });
}

function print(warning) {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === "1") return;
  const isDeprecation = warning.name === "DeprecationWarning";
  if (isDeprecation && process.noDeprecation) return;
  const wantsTrace = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const code = warning.code ? `[${warning.code}] ` : "";
  const text = wantsTrace ? warning.stack : Error.prototype.toString.call(warning);
  const detail = typeof warning.detail === "string" ? `\n${warning.detail}` : "";
  process.stderr.write(`(node:${process.pid}) ${code}${text}${detail}\n`);
}

module.exports = { emitWarning, print };
