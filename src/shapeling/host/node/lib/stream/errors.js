// The errors of streams.
"use strict";

const { codedError, invalidArgType } = require("support/errors");

const plain = (code, message) => codedError(Error, `ERR_STREAM_${code}`, message);

/** Both errors, where there are two. The code is the first's. */
function combined(first, second) {
  if (!first || !second || first === second) return first || second;
  if (Array.isArray(first.errors)) {
    first.errors.push(second);
    return first;
  }
  return Object.assign(new AggregateError([first, second], first.message), { code: first.code });
}

module.exports = {
  alreadyFinished: (name) =>
    plain("ALREADY_FINISHED", `Cannot call ${name} after a stream was finished`),
  cannotPipe: () => plain("CANNOT_PIPE", "Cannot pipe, not readable"),
  combined,
  destroyed: (name) => plain("DESTROYED", `Cannot call ${name} after a stream was destroyed`),
  invalidChunk: (chunk) =>
    invalidArgType("chunk", ["string", "Buffer", "TypedArray", "DataView"], chunk),
  multipleCallback: () =>
    codedError(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times"),
  nullValues: () =>
    codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream"),
  prematureClose: () => plain("PREMATURE_CLOSE", "Premature close"),
  pushAfterEnd: () => plain("PUSH_AFTER_EOF", "stream.push() after EOF"),
  unableToPipe: () => plain("UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream"),
  unshiftAfterEnd: () => plain("UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"),
  writeAfterEnd: () => plain("WRITE_AFTER_END", "write after end"),
};
