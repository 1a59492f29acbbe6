// Questions about any stream: ours, the web's, a package's copy of an older Node's, or a look-alike.
// Where a stream does not tell, the answer is null.
"use strict";

const hasMethod = (object, name) => typeof object?.[name] === "function";
const flag = (value) => (typeof value === "boolean" ? value : null);
const sidesOf = (stream) => [stream._writableState, stream._readableState].filter(Boolean);

function isNodeStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return hasMethod(value, "on") && (hasMethod(value, "write") || hasMethod(value, "pipe"));
}

function hasReadableSide(value) {
  if (!hasMethod(value, "pipe") || !hasMethod(value, "on")) return false;
  // A Writable has `pipe` too, if only to refuse.
  if (!value._writableState) return true;
  return Boolean(value._readableState) && value._readableState.readable !== false;
}

function hasWritableSide(value) {
  if (!hasMethod(value, "write") || !hasMethod(value, "on")) return false;
  return !value._readableState || value._writableState?.writable !== false;
}

const isWebReadable = (value) =>
  hasMethod(value, "getReader") && hasMethod(value, "pipeThrough") && !isNodeStream(value);
const isWebWritable = (value) =>
  hasMethod(value, "getWriter") && hasMethod(value, "abort") && !isNodeStream(value);
const isWebTransform = (value) =>
  isWebReadable(value?.readable) && isWebWritable(value.writable) && !isNodeStream(value);
const isWebStream = (value) =>
  isWebReadable(value) || isWebWritable(value) || isWebTransform(value);
const isIterable = (value) =>
  hasMethod(value, Symbol.asyncIterator) || hasMethod(value, Symbol.iterator);
/** An outgoing HTTP request, which is over when it has been aborted rather than destroyed. */
const isRequest = (value) => Boolean(value?.setHeader) && hasMethod(value, "abort");

const web = () => require("web/streams/state");

function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(stream.destroyed || (stream._writableState ?? stream._readableState)?.destroyed);
}

function isClosed(stream) {
  if (typeof stream.closed === "boolean") return stream.closed;
  return sidesOf(stream).some((side) => side.closed === true);
}

/** Whether "end" has been emitted or, if `isDueEnough`, nothing is left to read before it. */
function hasEnded(stream, isDueEnough = false) {
  if (!hasReadableSide(stream)) return null;
  const side = stream._readableState;
  if (side?.errored) return false;
  if (flag(side?.endEmitted) === null) return null;
  return side.endEmitted || (isDueEnough && side.ended === true && side.length === 0);
}

/** Whether it has been ended, and nothing is left to write. */
function hasFinished(stream) {
  if (!hasWritableSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  const side = stream._writableState;
  if (side?.errored) return false;
  if (flag(side?.finished) === null) return null;
  return side.finished || (side.ended === true && side.length === 0);
}

function isReadable(stream) {
  if (isWebReadable(stream)) return web().stateOf(stream) === "readable";
  if (flag(stream?.readable) === null) return null;
  return stream.readable && !isDestroyed(stream) && hasReadableSide(stream) && !hasEnded(stream);
}

function isWritable(stream) {
  if (isWebWritable(stream)) return web().stateOf(stream) === "writable";
  if (flag(stream?.writable) === null) return null;
  if (!stream.writable || isDestroyed(stream) || !hasWritableSide(stream)) return false;
  return !(stream.writableEnded === true || stream._writableState?.ended === true);
}

const writeErrorOf = (stream) => stream.writableErrored || (stream._writableState?.errored ?? null);
const readErrorOf = (stream) => stream.readableErrored || (stream._readableState?.errored ?? null);

function isErrored(stream) {
  if (isWebReadable(stream) || isWebWritable(stream)) return web().stateOf(stream) === "errored";
  if (!stream) return false;
  if (stream.readableErrored || stream.writableErrored) return true;
  return sidesOf(stream).some((side) => Boolean(side.errorEmitted ?? side.errored));
}

function isDisturbed(stream) {
  if (isWebReadable(stream)) return web().isDisturbed(stream);
  return Boolean(stream?.readableDidRead || stream?.readableAborted);
}

/** Whether a "close" is sure to follow, once the stream is done. */
function willEmitClose(stream) {
  const side = stream._writableState ?? stream._readableState;
  return Boolean(side?.autoDestroy && side.emitClose && side.closed === false);
}

module.exports = {
  hasEnded,
  hasFinished,
  hasReadableSide,
  hasWritableSide,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isIterable,
  isNodeStream,
  isReadable,
  isRequest,
  isWebReadable,
  isWebStream,
  isWebTransform,
  isWebWritable,
  isWritable,
  readErrorOf,
  willEmitClose,
  writeErrorOf,
};
