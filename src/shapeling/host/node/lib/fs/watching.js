// https://nodejs.org/api/fs.html#fswatchfilefilename-options-listener, which looks again and again.
"use strict";

const EventEmitter = require("node/events");
const { toPath } = require("node/fs/arguments");
const { toStats } = require("node/fs/stats");
const { system } = require("node/fs/steps");
const path = require("node/path");
const { setTimeout } = require("node/timers/handles");
const { expectFunction, expectUint32 } = require("support/expect");
const { nextTick } = require("support/tools");

const FIELD_COUNT = 14;
const ACCESS_TIME = 10; // Its place among them. Reading a file does not change it.

const watchers = new Map();

class StatWatcher extends EventEmitter {
  #timer = null;
  #isStopped = false;
  #hasRef;

  constructor(file, { bigint = false, interval = 5007, persistent = true }) {
    super();
    expectUint32(interval, "interval");
    this.#hasRef = persistent;
    const absent = new Array(FIELD_COUNT).fill(bigint ? 0n : 0);
    let last = null;
    const compare = (error, now = absent) => {
      if (this.#isStopped) return;
      this.#timer = setTimeout(look, interval);
      if (!this.#hasRef) this.#timer.unref();
      const before = last;
      last = now;
      if (error?.code === "ERR_ACCESS_DENIED") this.emit("error", error);
      else if (before ? now.some((each, i) => i !== ACCESS_TIME && each !== before[i]) : error) {
        this.emit("change", toStats(now), toStats(before ?? absent));
      }
    };
    const look = () => system.stat(file, true, bigint)(compare);
    look();
  }

  ref() {
    this.#hasRef = true;
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#hasRef = false;
    this.#timer?.unref();
    return this;
  }

  stop() {
    if (!this.#isStopped) nextTick(() => this.emit("stop"));
    this.#isStopped = true;
    this.#timer?.close();
  }
}

function watchFile(name, options, listener) {
  const file = path.resolve(toPath(name));
  if (typeof options !== "object" || options === null) [options, listener] = [{}, options];
  expectFunction(listener, "listener");
  if (!watchers.has(file)) watchers.set(file, new StatWatcher(file, options));
  return watchers.get(file).on("change", listener);
}

function unwatchFile(name, listener) {
  const file = path.resolve(toPath(name));
  const watcher = watchers.get(file);
  if (typeof listener === "function") watcher?.off("change", listener);
  else watcher?.removeAllListeners("change");
  if (watcher?.listenerCount("change") === 0) {
    watcher.stop();
    watchers.delete(file);
  }
}

module.exports = { unwatchFile, watchFile };
