// https://nodejs.org/api/fs.html#class-fsdir. The entries are all read as it is opened.
"use strict";

const { fromPath, toOptions, toPath } = require("node/fs/arguments");
const { listEntries, toDirent } = require("node/fs/entries");
const { codedError, invalidThis, missingArgs } = require("support/errors");
const { expectFunction, expectUint32 } = require("support/expect");
const { nextTick } = require("support/tools");

function promiseOrCall(work, callback) {
  if (callback !== undefined) expectFunction(callback, "callback");
  const outcome = new Promise((resolve) => resolve(work()));
  if (callback === undefined) return outcome;
  outcome.then(
    (result) => nextTick(callback, null, result),
    (error) => nextTick(callback, error),
  );
}

class Dir {
  #path;
  #entries; // The last first, or null once it is closed.

  constructor(entries, path) {
    if (entries == null) throw missingArgs("handle");
    this.#entries = entries.toReversed();
    this.#path = path;
  }

  get path() {
    if (!(#path in this)) throw invalidThis("Dir");
    return this.#path;
  }

  #expectOpen() {
    if (this.#entries === null)
      throw codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
  }

  readSync() {
    this.#expectOpen();
    return this.#entries.pop() ?? null;
  }

  closeSync() {
    this.#expectOpen();
    this.#entries = null;
  }

  read(callback) {
    if (callback !== undefined) this.#expectOpen();
    return promiseOrCall(() => this.readSync(), callback);
  }

  close(callback) {
    return promiseOrCall(() => this.closeSync(), callback);
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read()) !== null;) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    this.#entries = null;
  }

  async [Symbol.asyncDispose]() {
    this.#entries = null;
  }
}

function* opendir(given, options) {
  const path = toPath(given);
  const { bufferSize = 32, encoding, recursive } = toOptions(options);
  expectUint32(bufferSize, "options.bufferSize", 1);
  const entries = yield* listEntries(path, recursive, "opendir");
  return new Dir(
    entries.map((entry) => toDirent(entry, encoding)),
    fromPath(path),
  );
}

module.exports = { Dir, opendir };
