// Blob and File. https://w3c.github.io/FileAPI/
"use strict";

const { invalidArgValue, invalidState, missingArgs } = require("support/errors");
const { defineLazy } = require("support/tools");
const webidl = require("support/webidl");
const { copyBytes, isBufferSource } = require("web/bindings/buffers");
const { defineClone } = require("web/bindings/cloning");
const { BlobData } = require("web/blob_data");

const { defineInterface, internalSlot, toDictionary, toSequence, toUSVString } = webidl;

const blobs = internalSlot("Blob"); // { data, type }
const files = internalSlot("File"); // { name, lastModified }

function toType(value) {
  const type = `${value}`;
  return /[^ -~]/.test(type) ? "" : type.toLowerCase();
}

function toParts(iterable) {
  const convert = (part) => (blobs.has(part) || isBufferSource(part) ? part : `${part}`);
  return toSequence(iterable, "Value", convert);
}

function toNativeLineEndings(text) {
  const isWindows = require("web/bindings/navigator").platform() === "Win32";
  return text.replace(/\r\n?|\n/g, isWindows ? "\r\n" : "\n");
}

/** https://w3c.github.io/FileAPI/#process-blob-parts */
function processParts(parts, options) {
  const { endings: given = "transparent" } = options;
  const endings = `${given}`;
  if (endings !== "transparent" && endings !== "native") {
    throw invalidArgValue("options.endings", given);
  }
  const { type: givenType = "" } = options;
  const type = toType(givenType);
  const encoder = new (require("web").TextEncoder)();
  const pieces = parts.flatMap((part) => {
    if (blobs.has(part)) return blobs.of(part).data.parts;
    if (typeof part !== "string") return copyBytes(part);
    return encoder.encode(endings === "native" ? toNativeLineEndings(part) : part);
  });
  return { data: new BlobData(pieces), type };
}

/** A `[Clamp] long long`, which counts from the end if it is negative. */
function toPosition(value, size) {
  const number = +value || 0;
  const isHalf = Math.abs(number % 1) === 0.5;
  const index = isHalf ? 2 * Math.round(number / 2) : Math.round(number);
  return index < 0 ? Math.max(size + index, 0) : Math.min(index, size);
}

class Blob {
  constructor(parts = [], options = undefined) {
    blobs.attach(this, processParts(toParts(parts), toDictionary(options, "options")));
  }

  get type() {
    return blobs.of(this).type;
  }

  get size() {
    return blobs.of(this).data.size;
  }

  slice(start = 0, end = Infinity, contentType = "") {
    const { data } = blobs.of(this);
    const slice = data.slice(toPosition(start, data.size), toPosition(end, data.size));
    return blobs.create(Blob, { data: slice, type: toType(contentType) });
  }

  async arrayBuffer() {
    return (await blobs.of(this).data.read()).buffer;
  }

  async text() {
    const bytes = await blobs.of(this).data.read();
    return new (require("web").TextDecoder)().decode(bytes);
  }

  async bytes() {
    return blobs.of(this).data.read();
  }

  stream() {
    return blobs.of(this).data.stream();
  }
}

class File extends Blob {
  constructor(bits, fileName, options = undefined) {
    if (arguments.length < 2) throw missingArgs("fileBits", "fileName");
    const parts = toParts(bits);
    const name = toUSVString(fileName);
    super(parts, options);
    const { lastModified = Date.now() } = toDictionary(options, "options");
    const time = Math.trunc(+lastModified);
    files.attach(this, { name, lastModified: Number.isFinite(time) ? time : 0 });
  }

  get name() {
    return files.of(this).name;
  }

  get lastModified() {
    return files.of(this).lastModified;
  }
}

defineInterface(Blob, ({ size, type }) => ({ size, type }));
defineInterface(File, (file) => ({ size: file.size, type: file.type, ...files.of(file) }));

defineClone(Blob.prototype, (blob) => {
  const state = blobs.of(blob);
  if (state.data.isLazy) throw invalidState("File-backed Blobs are not cloneable", TypeError);
  if (!files.has(blob)) return blobs.create(Blob, state);
  return files.attach(blobs.create(File, state), files.of(blob));
});

/**
 * A Blob whose bytes are elsewhere. `read(start, end)` gives a Uint8Array of just those, or a
 * promise of one, each time that they are wanted. What it throws is what the reader gets.
 */
function createLazyBlob(size, read, type = "") {
  return blobs.create(Blob, { data: BlobData.lazy(size, read), type: toType(type) });
}

module.exports = { Blob, File, blobs, createLazyBlob, isBlob: blobs.has, isFile: files.has };
defineLazy(module.exports, { resolveObjectURL: () => require("web/object_urls").resolveObjectURL });
