// `pipe` and `unpipe`. https://nodejs.org/api/stream.html#readablepipedestination-options
"use strict";

const { fail } = require("node/stream/lifecycle");
const { nextTick } = require("support/tools");

/** Also for emitters that are older than `prependListener`. */
function listenFirst(emitter, type, listener) {
  if (typeof emitter.prependListener === "function") {
    emitter.prependListener(type, listener);
  } else if (emitter._events?.[type]) {
    emitter._events[type] = [listener, emitter._events[type]].flat();
  } else {
    emitter.on(type, listener);
  }
}

/** One source's connection to one destination. */
class Pipe {
  #source;
  #destination;
  #state;
  #listeners = [];
  #awaitsDrain = false;
  #isDetached = false;

  constructor(source, destination) {
    this.#source = source;
    this.#destination = destination;
    this.#state = source._readableState;
  }

  attach(endsDestination) {
    const source = this.#source;
    const destination = this.#destination;
    const leave = () => source.unpipe(destination);
    const conclude = endsDestination ? () => destination.end() : leave;
    if (this.#state.endEmitted) nextTick(conclude);
    else this.#listen(source, "once", "end", conclude);
    this.#listen(destination, "on", "unpipe", (from, notice) => {
      // Piping twice makes two connections, and each `unpipe` takes away one.
      if (from !== source || notice?.hasUnpiped !== false) return;
      notice.hasUnpiped = true;
      this.#detach();
    });
    this.#listen(source, "on", "data", (chunk) => this.#forward(chunk));
    const onError = (error) => {
      leave();
      destination.removeListener("error", onError);
      this.#passOn(error);
    };
    listenFirst(destination, "error", onError);
    this.#listeners.push([destination, "error", onError]);
    this.#listen(destination, "once", "close", leave);
    this.#listen(destination, "once", "finish", leave);
    destination.emit("pipe", source);
    if (destination.writableNeedDrain === true) this.#hold();
    else if (!this.#state.flowing) source.resume();
  }

  #listen(emitter, method, type, listener) {
    emitter[method](type, listener);
    this.#listeners.push([emitter, type, listener]);
  }

  #detach() {
    for (const [emitter, type, listener] of this.#listeners) emitter.removeListener(type, listener);
    this.#isDetached = true;
    // The other destinations must not wait for a "drain" that is no longer listened for.
    const isStuck = this.#destination._writableState?.needDrain ?? true;
    if (this.#awaitsDrain && this.#state.awaitDrainWriters && isStuck) this.#drained();
  }

  #forward(chunk) {
    try {
      if (this.#destination.write(chunk) === false) this.#hold();
    } catch (error) {
      if (typeof this.#destination.destroy !== "function") throw error;
      this.#destination.destroy(error);
    }
  }

  /** Our own listener must not make an error count as handled. */
  #passOn(error) {
    const destination = this.#destination;
    if (destination.listenerCount?.("error") > 0) return;
    const side = destination._writableState ?? destination._readableState;
    if (side && !side.errorEmitted) fail(destination, error);
    else destination.emit("error", error);
  }

  #hold() {
    if (this.#isDetached) return;
    const state = this.#state;
    const destination = this.#destination;
    if (state.pipes.length === 1 && state.pipes[0] === destination) {
      state.awaitDrainWriters = destination;
      state.multiAwaitDrain = false;
    } else if (state.pipes.includes(destination)) {
      state.awaitDrainWriters.add(destination);
    }
    this.#source.pause();
    if (!this.#awaitsDrain) this.#listen(destination, "on", "drain", () => this.#drained());
    this.#awaitsDrain = true;
  }

  #drained() {
    const state = this.#state;
    if (state.multiAwaitDrain) state.awaitDrainWriters.delete(this.#destination);
    else if (state.awaitDrainWriters === this.#destination) state.awaitDrainWriters = null;
    const isHeld = state.multiAwaitDrain ? state.awaitDrainWriters.size : state.awaitDrainWriters;
    if (!isHeld && this.#source.listenerCount("data") > 0) this.#source.resume();
  }
}

function pipe(source, destination, options) {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  state.pipes.push(destination);
  new Pipe(source, destination).attach(options?.end !== false && !destination._isStdio);
  return destination;
}

function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const index = destination ? pipes.indexOf(destination) : 0;
  if (index < 0 || pipes.length === 0) return source;
  const removed = pipes.splice(index, destination ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit("unpipe", source, { hasUnpiped: false });
  return source;
}

function pipeLegacy(source, destination, options) {
  const listeners = [];
  function listen(emitter, type, listener, isFirst = false) {
    if (isFirst) listenFirst(emitter, type, listener);
    else emitter.on(type, listener);
    listeners.push([emitter, type, listener]);
  }
  function detach() {
    for (const [emitter, type, listener] of listeners) emitter.removeListener(type, listener);
  }
  function onError(error) {
    detach();
    if (this.listenerCount?.("error") === 0) this.emit("error", error);
  }
  let isOver = false;
  const concludeBy = (method) => () => {
    if (isOver) return;
    isOver = true;
    destination[method]?.();
  };

  listen(source, "data", (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, "drain", () => {
    if (source.readable) source.resume?.();
  });
  if (!destination._isStdio && options?.end !== false) {
    listen(source, "end", concludeBy("end"));
    listen(source, "close", concludeBy("destroy"));
  }
  listen(source, "error", onError, true);
  listen(destination, "error", onError, true);
  listen(source, "end", detach);
  listen(source, "close", detach);
  listen(destination, "close", detach);
  destination.emit("pipe", source);
  return destination;
}

module.exports = { pipe, pipeLegacy, unpipe };
