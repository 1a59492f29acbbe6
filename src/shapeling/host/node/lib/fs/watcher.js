// https://nodejs.org/api/fs.html#fswatchfilename-options-listener. Python cannot ask the system
// to tell of changes, so it compares one look with the next.
"use strict";

const EventEmitter = require("node/events");
const { endIfAborted, fromPath, toOptions, toPath } = require("node/fs/arguments");
const { runLater, runNow, system } = require("node/fs/steps");
const path = require("node/path");
const { setTimeout } = require("node/timers/handles");
const { invalidArgType, invalidArgValue } = require("support/errors");
const { expectBoolean, expectObject } = require("support/expect");
const { nextTick } = require("support/tools");

const MIN_PAUSE = 100; // In milliseconds.
const PAUSE_PER_ENTRY = 1; // So that a large tree does not keep a core busy.

/** A Map of [identity, version] by name. */
function* look(root, isRecursive) {
  const entries = yield system.survey(root, isRecursive);
  return new Map(entries.map(([name, ...state]) => [name, state]));
}

/** Each as [event, name]. What has the name "" is the watched path itself. */
function* differences(before, now) {
  const gone = [...before.keys()].filter((name) => !now.has(name));
  for (const name of gone.reverse()) yield ["rename", name];
  for (const [name, [identity, version]] of now) {
    const [earlierIdentity, earlierVersion] = before.get(name) ?? [];
    if (identity !== earlierIdentity) yield ["rename", name];
    if (version !== (earlierVersion ?? "")) yield ["change", name];
  }
}

/** One part of the `ignore` option, as a test of a name. A glob with no slash is for any folder. */
function toTest(rule) {
  if (typeof rule === "function") return rule;
  if (rule instanceof RegExp) return (name) => name.search(rule) >= 0;
  if (typeof rule !== "string") {
    throw invalidArgType("options.ignore", ["string", "RegExp", "Function"], rule);
  }
  if (rule === "") throw invalidArgValue("options.ignore", rule, "must be a non-empty string");
  return (name) => path.matchesGlob(rule.includes("/") ? name : path.basename(name), rule);
}

class FSWatcher extends EventEmitter {
  #root;
  #options;
  #entries;
  #timer = null;
  #hasRef;
  #isClosed = false;

  constructor(given, options) {
    super();
    this.#entries = runNow(look(given, options.recursive));
    this.#root = path.resolve(given);
    this.#options = options;
    this.#hasRef = options.persistent;
    this.#pause();
  }

  #pause() {
    const lookAgain = () =>
      runLater(look(this.#root, this.#options.recursive), (...outcome) => this.#tell(...outcome));
    this.#timer = setTimeout(lookAgain, MIN_PAUSE + PAUSE_PER_ENTRY * this.#entries.size);
    if (!this.#hasRef) this.#timer.unref();
  }

  #tell(error, now = new Map()) {
    if (this.#isClosed) return;
    if (error && error.code !== "ENOENT" && error.code !== "ENOTDIR") {
      this.close();
      this.emit("error", error);
      return;
    }
    const before = this.#entries;
    this.#entries = now;
    this.#pause();
    const { encoding, ignored } = this.#options;
    for (const [event, entry] of differences(before, now)) {
      const name = entry || path.basename(this.#root);
      if (this.#isClosed || ignored.some((test) => test(name))) continue;
      this.emit("change", event, fromPath(name, encoding));
    }
  }

  ref() {
    this.#hasRef = true;
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#hasRef = false;
    this.#timer.unref();
    return this;
  }

  close() {
    if (!this.#isClosed) nextTick(() => this.emit("close"));
    this.#isClosed = true;
    this.#timer.close();
  }
}

function watch(name, given, listener) {
  if (typeof given === "function") listener = given;
  const { encoding, ignore, persistent, recursive, signal } = toOptions(given);
  const watcher = new FSWatcher(toPath(name, "filename"), {
    encoding,
    ignored: [ignore ?? []].flat().map(toTest),
    persistent: expectBoolean(persistent ?? true, "options.persistent"),
    recursive: expectBoolean(recursive ?? false, "options.recursive"),
  });
  if (listener) watcher.on("change", listener);
  if (signal) {
    const subscription = EventEmitter.addAbortListener(signal, () => watcher.close());
    watcher.once("close", subscription[Symbol.dispose]);
  }
  return watcher;
}

/** `watch` of `fs/promises`. */
async function* changesOf(name, options = {}) {
  const { signal } = toOptions(expectObject(options, "options"));
  endIfAborted(signal);
  const watcher = watch(name, options);
  try {
    for await (const [eventType, filename] of EventEmitter.on(watcher, "change", { signal })) {
      yield { __proto__: null, eventType, filename };
    }
  } finally {
    watcher.close();
  }
}

module.exports = { changesOf, watch };
