// What `v8.serialize` and `v8.deserialize` agree on: V8's format, in which a letter leads each value.
"use strict";

const { Buffer } = require("node/buffer");

module.exports = {
  HEADER: [0xff, 15],
  CONSTANTS: new Map([
    ["_", undefined],
    ["0", null],
    ["T", true],
    ["F", false],
  ]),
  ERRORS: new Map([
    ["E", EvalError],
    ["R", RangeError],
    ["F", ReferenceError],
    ["S", SyntaxError],
    ["T", TypeError],
    ["U", URIError],
  ]),
  // Each at the place of its bit.
  REGEXP_FLAGS: "gimyus-dv",
  // Node writes a view as its place in this list, and then just its own bytes.
  VIEWS: [
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    DataView,
    Buffer,
    BigInt64Array,
    BigUint64Array,
    Float16Array,
  ],
};
