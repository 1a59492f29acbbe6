// How bytes, text and results go in and out of `node:crypto`.
"use strict";

const { decode, encode } = require("node/bindings/crypto");
const { normalizeEncoding } = require("node/buffer/encodings");
const { codedError, invalidArgType, invalidArgValue } = require("support/errors");
const { isBufferSource } = require("web/bindings/buffers");

const VIEWS = ["Buffer", "TypedArray", "DataView"];
const BINARY = ["string", "ArrayBuffer", ...VIEWS];

/** An error whose code is ERR_CRYPTO_ and then `code`. */
const cryptoError = (code, message, Kind = Error) =>
  codedError(Kind, `ERR_CRYPTO_${code}`, message);

/** The bytes of a string, or else any buffer or view as it is. */
function toBinary(value, name, encoding = undefined) {
  if (isBufferSource(value)) return value;
  if (typeof value !== "string") throw invalidArgType(name, BINARY, value);
  const usual = encoding === "buffer" ? "utf8" : normalizeEncoding(encoding);
  if (usual === undefined) throw require("support/errors").unknownEncoding(encoding);
  return encode(value, usual);
}

/** What an `update` takes: no ArrayBuffer, and UTF-8 for an unknown encoding. */
function toChunk(data, encoding, name = "data") {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== "string") throw invalidArgType(name, ["string", ...VIEWS], data);
  const usual = normalizeEncoding(encoding) ?? "utf8";
  if (usual === "hex" && data.length % 2 !== 0) {
    throw invalidArgValue("encoding", encoding, `is invalid for data of length ${data.length}`);
  }
  return encode(data, usual);
}

/** A Buffer that takes over the memory of a binding's result. */
const toBuffer = (bytes) => require("node/buffer").Buffer.from(bytes.buffer);

/** A string if `encoding` is one, or else a Buffer. */
function toOutput(bytes, encoding) {
  const usual = encoding ? normalizeEncoding(`${encoding}`) : undefined;
  return usual === undefined ? toBuffer(bytes) : decode(bytes, usual);
}

/** The converted result of a job. With a callback, that gets it from another thread instead. */
function perform(job, convert, callback = undefined) {
  const jobs = require("web/bindings/crypto/jobs");
  if (callback === undefined) return convert(jobs.run(job));
  jobs.runLater((error, result) => {
    try {
      if (error === null) result = convert(result);
    } catch (thrown) {
      error = thrown;
    }
    if (error === null) callback(null, result);
    else callback(error);
  }, job);
  return undefined;
}

module.exports = { BINARY, VIEWS, cryptoError, perform, toBinary, toBuffer, toChunk, toOutput };
