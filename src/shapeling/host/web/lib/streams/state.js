// A look at a ReadableStream or WritableStream that neither locks nor disturbs it.
"use strict";

const { readables, writables } = require("web/streams/common");

const recordOf = (stream) => (readables.has(stream) ? readables : writables).of(stream);

module.exports = {
  isReadableStream: readables.has,
  isWritableStream: writables.has,
  /** "readable", "writable", "closed", "erroring" or "errored" */
  stateOf: (stream) => recordOf(stream).state,
  /** Whether it has been read from or canceled. */
  isDisturbed: (stream) => readables.has(stream) && readables.of(stream).isDisturbed,
  /** It rejects with the stream's error, and that is never unhandled. */
  whenClosed: (stream) => recordOf(stream).closed.promise,
  errorStream: (stream, reason) => recordOf(stream).controller.error(reason),
};
