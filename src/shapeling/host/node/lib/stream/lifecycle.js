// A stream's construction, failure and destruction, which its two sides go through together.
"use strict";

const { lazy } = require("node/stream/side");
const { nextTick } = require("support/tools");

// For a stream that was destroyed during `_construct`: how to go on once that is over.
const postponed = new WeakMap();

const eitherSide = (stream) => stream._writableState ?? stream._readableState;
const isSet = (stream, flag) =>
  Boolean(stream._writableState?.[flag] || stream._readableState?.[flag]);

function set(stream, flag, value) {
  if (stream._writableState) stream._writableState[flag] = value;
  if (stream._readableState) stream._readableState[flag] = value;
}

/** The first error is the one that is kept. */
function noteError({ _readableState, _writableState }, error) {
  if (!error) return;
  if (_writableState) _writableState.errored ||= error;
  if (_readableState) _readableState.errored ||= error;
}

function emitError(stream, error) {
  if (isSet(stream, "errorEmitted")) return;
  set(stream, "errorEmitted", true);
  stream.emit("error", error);
}

/** Applies the options that need a whole stream, and schedules its `_construct`. */
function start(stream, options) {
  if (options?.signal) require("node/stream/finished").addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== "function") return;
  set(stream, "constructed", false);
  nextTick(construct, stream);
}

function construct(stream) {
  let isAnswered = false;
  function conclude(error) {
    if (isAnswered) return fail(stream, error ?? lazy.errors.multipleCallback());
    isAnswered = true;
    set(stream, "constructed", true);
    if (eitherSide(stream).destroyed) return postponed.get(stream)?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.proceed();
    return stream._writableState?.proceed();
  }
  try {
    stream._construct((error) => nextTick(conclude, error));
  } catch (error) {
    nextTick(conclude, error);
  }
}

function destroy(error, callback) {
  if (isSet(this, "destroyed")) {
    if (typeof callback === "function") callback();
    return this;
  }
  noteError(this, error);
  set(this, "destroyed", true);
  if (eitherSide(this).constructed) release(this, error, callback);
  else postponed.set(this, (late) => release(this, lazy.errors.combined(error, late), callback));
  return this;
}

function release(stream, reason, callback) {
  let isAnswered = false;
  function conclude(error) {
    if (isAnswered) return;
    isAnswered = true;
    noteError(stream, error);
    set(stream, "closed", true);
    if (typeof callback === "function") callback(error);
    nextTick(() => {
      if (error) emitError(stream, error);
      set(stream, "closeEmitted", true);
      if (isSet(stream, "emitClose")) stream.emit("close");
    });
  }
  try {
    stream._destroy(reason || null, conclude);
  } catch (error) {
    conclude(error);
  }
}

/** Destroys the stream, or without `autoDestroy` only reports the error. */
function fail(stream, error, isLater = false) {
  if (isSet(stream, "destroyed")) return;
  if (isSet(stream, "autoDestroy")) {
    stream.destroy(error);
  } else if (error) {
    noteError(stream, error);
    if (isLater) nextTick(emitError, stream, error);
    else emitError(stream, error);
  }
}

/** Destroys a stream for `await using`, and waits until it has closed. */
async function dispose(stream, isComplete) {
  const reason = stream.destroyed || isComplete ? null : new lazy.general.AbortError();
  if (!stream.destroyed) stream.destroy(reason);
  const error = await new Promise((resolve) => {
    require("node/stream/finished").finished(stream, resolve);
  });
  if (error && error !== reason) throw error;
}

/** The methods of Readable and Writable alike. */
const methods = {
  destroy,
  _destroy(error, callback) {
    callback(error);
  },
  _undestroy() {
    this._readableState?.reopen();
    this._writableState?.reopen();
  },
  [Symbol.for("nodejs.rejection")](error) {
    this.destroy(error);
  },
};

module.exports = { destroy, dispose, fail, methods, noteError, start };
