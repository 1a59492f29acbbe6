// https://nodejs.org/api/buffer.html#buffers-and-character-encodings
"use strict";

const NAMES = {
  __proto__: null,
  ascii: "ascii",
  base64: "base64",
  base64url: "base64url",
  binary: "latin1",
  hex: "hex",
  latin1: "latin1",
  "ucs-2": "utf16le",
  ucs2: "utf16le",
  "utf-8": "utf8",
  utf8: "utf8",
  "utf-16le": "utf16le",
  utf16le: "utf16le",
};

/** The usual name of an encoding, or undefined if it is unknown. None at all is "utf8". */
function normalizeEncoding(encoding) {
  if (encoding === undefined || encoding === null || encoding === "") return "utf8";
  if (typeof encoding !== "string") return undefined;
  return NAMES[encoding] ?? NAMES[encoding.toLowerCase()];
}

/** The usual name of whatever `encoding` is as a string, which must be one. */
function expectEncoding(encoding) {
  if (encoding === undefined) return "utf8";
  const text = `${encoding}`;
  const name = NAMES[text] ?? NAMES[text.toLowerCase()];
  if (name === undefined) throw require("support/errors").unknownEncoding(text);
  return name;
}

module.exports = { expectEncoding, normalizeEncoding };
