// https://nodejs.org/api/zlib.html
"use strict";

const { withAbsent } = require("node/absent");
const binding = require("node/bindings/zlib");
const { Buffer } = require("node/buffer");
const { Codec, bytesOf } = require("node/zlib/codec");
const constants = require("node/zlib/constants");
const { invalidArgType } = require("support/errors");
const { expectFunction, expectUint32 } = require("support/expect");
const { defineLazy } = require("support/tools");
const { isBufferSource } = require("web/bindings/buffers");

const FORMATS = {
  Deflate: { compresses: true, wrapper: "zlib" },
  Inflate: { compresses: false, wrapper: "zlib" },
  Gzip: { compresses: true, wrapper: "gzip" },
  Gunzip: { compresses: false, wrapper: "gzip" },
  DeflateRaw: { compresses: true, wrapper: "raw" },
  InflateRaw: { compresses: false, wrapper: "raw" },
  Unzip: { compresses: false, wrapper: "either" },
};
const DATA_TYPES = ["string", "Buffer", "TypedArray", "DataView"];
const RESULTS = `Z_OK Z_STREAM_END Z_NEED_DICT Z_ERRNO Z_STREAM_ERROR Z_DATA_ERROR Z_MEM_ERROR
  Z_BUF_ERROR Z_VERSION_ERROR`;

function crc32(data, value = 0) {
  if (typeof data === "string") data = Buffer.from(data);
  if (!ArrayBuffer.isView(data)) throw invalidArgType("data", DATA_TYPES, data);
  return binding.crc32(data, expectUint32(value, "value"));
}

function inputOf(data) {
  if (typeof data === "string") return Buffer.from(data);
  if (isBufferSource(data)) return bytesOf(data);
  throw invalidArgType("buffer", [...DATA_TYPES, "ArrayBuffer"], data);
}

function convertAtOnce(Class, data, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  const engine = new Class(options);
  expectFunction(callback, "callback");
  const codec = engine._handle;
  const parts = [];
  let length = 0;
  engine.on("data", (part) => {
    parts.push(part);
    try {
      codec.checkOutputLength((length += part.length));
    } catch (error) {
      engine.destroy(error);
    }
  });
  engine.on("error", callback);
  engine.on("end", () => {
    const buffer = Buffer.concat(parts, length);
    engine.close();
    callback(null, options?.info ? { buffer, engine } : buffer);
  });
  engine.end(isBufferSource(data) ? bytesOf(data) : data);
}

const zlib = { crc32 };

function defineFormat(name, format) {
  const verb = name[0].toLowerCase() + name.slice(1);
  let Class;
  const classOf = () => (Class ??= require("node/zlib/streams").defineStream(name, format));
  defineLazy(zlib, { [name]: classOf });
  Object.assign(zlib, {
    // Not an arrow function, since some call it with `new`.
    [`create${name}`]: function (options) {
      return new (classOf())(options);
    },
    [verb]: (data, options, callback) => convertAtOnce(classOf(), data, options, callback),
    [`${verb}Sync`](data, options) {
      if (!options?.info) {
        const codec = new Codec(format, options);
        return codec.convert(inputOf(data), codec.finishFlush);
      }
      const engine = new (classOf())(options);
      const buffer = engine._processChunk(inputOf(data), engine._finishFlushFlag);
      engine.close();
      return { buffer, engine };
    },
  });
}

for (const name of Object.keys(FORMATS)) defineFormat(name, FORMATS[name]);

const codes = {};
for (const name of RESULTS.split(/\s+/)) codes[(codes[name] = constants[name])] = name;
Object.defineProperties(zlib, {
  constants: { value: constants, enumerable: true },
  codes: { value: Object.freeze(codes), enumerable: true },
});
// Older packages find the constants on the module itself.
for (const name of Object.keys(constants)) {
  if (!name.startsWith("BROTLI")) Object.defineProperty(zlib, name, { value: constants[name] });
}

module.exports = withAbsent(
  "zlib",
  zlib,
  `BrotliCompress createBrotliCompress brotliCompress brotliCompressSync
  BrotliDecompress createBrotliDecompress brotliDecompress brotliDecompressSync
  ZstdCompress createZstdCompress zstdCompress zstdCompressSync
  ZstdDecompress createZstdDecompress zstdDecompress zstdDecompressSync`,
);
