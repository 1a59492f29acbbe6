// CompressionStream and DecompressionStream. https://compression.spec.whatwg.org/
"use strict";

const { codedError, invalidArgType, unsupported } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const { copyBytes, isBufferSource } = require("web/bindings/buffers");
const zlib = require("web/bindings/compression");
const { createTransform } = require("web/streams/transform");

const compressors = internalSlot("CompressionStream");
const decompressors = internalSlot("DecompressionStream");

function toFormat(value, interfaceName) {
  const format = `${value}`;
  if (zlib.FORMATS.includes(format)) return format;
  if (format === "brotli") throw unsupported(`The brotli format of ${interfaceName}`);
  const message =
    `Failed to construct '${interfaceName}': 1st argument '${format}' ` +
    "is not a valid enum value of type CompressionFormat.";
  throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", message);
}

/** A chunk's bytes, in pieces that each take little time. */
function* piecesOf(chunk) {
  if (chunk === null) {
    throw codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  }
  if (!isBufferSource(chunk) || (chunk.buffer ?? chunk) instanceof SharedArrayBuffer) {
    throw invalidArgType("chunk", ["ArrayBuffer", "Buffer", "TypedArray", "DataView"], chunk);
  }
  const bytes = copyBytes(chunk);
  for (let start = 0; start < bytes.length; start += zlib.STEP_SIZE) {
    yield bytes.subarray(start, start + zlib.STEP_SIZE);
  }
}

class CompressionStream {
  constructor(format) {
    const deflater = zlib.createDeflater(toFormat(format, "CompressionStream"));
    function transform(chunk, emit) {
      for (const piece of piecesOf(chunk)) emit(zlib.deflate(deflater, piece));
    }
    const flush = (emit) => emit(zlib.finishDeflating(deflater));
    compressors.attach(this, createTransform(transform, flush));
  }

  get readable() {
    return compressors.of(this).readable;
  }

  get writable() {
    return compressors.of(this).writable;
  }
}

class DecompressionStream {
  constructor(format) {
    const inflater = zlib.createInflater(toFormat(format, "DecompressionStream"));
    function transform(chunk, emit) {
      for (const piece of piecesOf(chunk)) {
        let output = zlib.inflate(inflater, piece);
        for (; output.length > 0; output = zlib.inflate(inflater)) emit(output);
      }
    }
    const flush = () => zlib.finishInflating(inflater);
    decompressors.attach(this, createTransform(transform, flush));
  }

  get readable() {
    return decompressors.of(this).readable;
  }

  get writable() {
    return decompressors.of(this).writable;
  }
}

defineInterface(CompressionStream, compressors.of);
defineInterface(DecompressionStream, decompressors.of);

module.exports = { CompressionStream, DecompressionStream };
