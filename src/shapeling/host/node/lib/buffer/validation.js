// The functions of `buffer` that are about text: `isAscii`, `isUtf8` and `transcode`.
"use strict";

const binding = require("node/bindings/buffer");
const { expectBytes } = require("node/buffer/checks");
const { normalizeEncoding } = require("node/buffer/encodings");
const { isAnyArrayBuffer, isTypedArray } = require("node/util/types");
const { codedError, invalidArgType, invalidState } = require("support/errors");

function isValid(input, codec) {
  if (!isTypedArray(input) && !isAnyArrayBuffer(input)) {
    throw invalidArgType("input", ["ArrayBuffer", "Buffer", "TypedArray"], input);
  }
  if (input.byteLength === 0 && (input.buffer ?? input).detached) {
    throw invalidState("Cannot validate on a detached buffer");
  }
  return binding.isValid(input, codec);
}

const TRANSCODABLE = ["ascii", "latin1", "utf8", "utf16le"];
const UNMAPPABLE = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu };

function transcode(source, fromEncoding, toEncoding) {
  if (expectBytes(source, "source").length === 0) return binding.allocate(0);
  const [from, to] = [normalizeEncoding(fromEncoding), normalizeEncoding(toEncoding)];
  if (!TRANSCODABLE.includes(from) || !TRANSCODABLE.includes(to)) {
    const code = "U_ILLEGAL_ARGUMENT_ERROR";
    throw codedError(Error, code, `Unable to transcode Buffer [${code}]`, { errno: 1 });
  }
  const text = binding.decode(source, from === "ascii" ? "latin1" : from);
  return binding.fromString(UNMAPPABLE[to] ? text.replace(UNMAPPABLE[to], "?") : text, to);
}

module.exports = {
  isAscii: (input) => isValid(input, "ascii"),
  isUtf8: (input) => isValid(input, "utf-8"),
  transcode,
};
