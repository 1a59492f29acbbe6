// https://nodejs.org/api/util.html#class-utilmimetype, https://mimesniff.spec.whatwg.org/#mime-type
"use strict";

const { codedError } = require("support/errors");
const { defineHidden } = require("support/tools");

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
const PARAMETER = /[\r\n\t ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\[^]?)*)"?[^;]*|([^;]*)))?;?/gy;

const trimStart = (text) => text.replace(/^[\r\n\t ]+/, "");
const trimEnd = (text) => text.replace(/(?<![\r\n\t ])[\r\n\t ]+$/, "");
const isToken = (text) => text !== "" && !NOT_TOKEN.test(text);

function syntaxError(part, source, index) {
  const message = `The MIME syntax for a ${part} in "${source}" is invalid`;
  return codedError(
    TypeError,
    "ERR_INVALID_MIME_SYNTAX",
    index < 0 ? message : `${message} at ${index}`,
  );
}

function expectToken(text, part, source = text) {
  if (!isToken(text)) throw syntaxError(part, source, text.search(NOT_TOKEN));
  return text;
}

class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(name);
  }

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, value) {
    const values = this.#values;
    [name, value] = [`${name}`, `${value}`];
    expectToken(name, "parameter name");
    const index = value.search(NOT_QUOTABLE);
    if (index >= 0) throw syntaxError("parameter value", value, index);
    values.set(name, value);
  }

  *entries() {
    yield* this.#values.entries();
  }

  *keys() {
    yield* this.#values.keys();
  }

  *values() {
    yield* this.#values.values();
  }

  toString() {
    const quote = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${quote(value)}`).join(";");
  }
}
defineHidden(MIMEParams.prototype, Symbol.iterator, MIMEParams.prototype.entries);
defineHidden(MIMEParams.prototype, "toJSON", MIMEParams.prototype.toString);

/** One that is malformed, or comes again, is passed over. */
function parseParameters(text) {
  const params = new MIMEParams();
  for (const [, name, quoted, bare = ""] of text.matchAll(PARAMETER)) {
    const value = quoted?.replace(/\\([^])/g, "$1") ?? (trimEnd(bare) || undefined);
    if (value === undefined || !isToken(name) || NOT_QUOTABLE.test(value)) continue;
    if (!params.has(name.toLowerCase())) params.set(name.toLowerCase(), value);
  }
  return params;
}

class MIMEType {
  #type;
  #subtype;
  #params;

  constructor(input) {
    const source = `${input}`;
    const parts = /^([^/]*)\/([^;]*);?([^]*)$/.exec(trimEnd(trimStart(source)));
    if (parts === null) throw syntaxError("type", source, trimStart(source).search(NOT_TOKEN));
    this.#type = expectToken(parts[1], "type", source).toLowerCase();
    this.#subtype = expectToken(trimEnd(parts[2]), "subtype", source).toLowerCase();
    this.#params = parseParameters(parts[3]);
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = expectToken(`${value}`, "type").toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = expectToken(`${value}`, "subtype").toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const parameters = this.#params.toString();
    return `${this.#type}/${this.#subtype}${parameters && ";"}${parameters}`;
  }
}
defineHidden(MIMEType.prototype, "toJSON", MIMEType.prototype.toString);

module.exports = { MIMEParams, MIMEType };
