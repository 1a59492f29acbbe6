// https://nodejs.org/api/stream.html
"use strict";

const Stream = require("node/stream/legacy");
const side = require("node/stream/side");
const { defineLazy } = require("support/tools");

const status = () => require("node/stream/status");

Object.assign(Stream, {
  Stream,
  getDefaultHighWaterMark: side.getDefaultHighWaterMark,
  setDefaultHighWaterMark: side.setDefaultHighWaterMark,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: side.asBuffer,
});

module.exports = defineLazy(Stream, {
  isDestroyed: () => status().isDestroyed,
  isDisturbed: () => status().isDisturbed,
  isErrored: () => status().isErrored,
  isReadable: () => status().isReadable,
  isWritable: () => status().isWritable,
  Readable: () => require("node/stream/readable"),
  Writable: () => require("node/stream/writable"),
  Duplex: () => require("node/stream/duplex"),
  Transform: () => require("node/stream/transform").Transform,
  PassThrough: () => require("node/stream/transform").PassThrough,
  duplexPair: () => require("node/stream/duplex_pair"),
  pipeline: () => require("node/stream/pipeline").pipeline,
  addAbortSignal: () => require("node/stream/finished").addAbortSignal,
  finished: () => require("node/stream/finished").finished,
  destroy: () => require("node/stream/teardown").destroy,
  compose: () => require("node/stream/compose").compose,
  promises: () => require("node/stream/promises"),
});
