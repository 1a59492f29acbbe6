// https://nodejs.org/api/readline.html#promises-api
"use strict";

const { InterfaceConstructor, askLater } = require("node/readline/base");
const { sequences } = require("node/readline/cursor");
const { isWritable } = require("node/stream/status");
const { invalidArgType } = require("support/errors");
const { expectBoolean, expectInteger } = require("support/expect");
const { nextTick } = require("support/tools");

async function complete(rl, line, callback) {
  let result;
  try {
    result = await rl.completer(line);
  } catch (error) {
    callback(error);
    return;
  }
  callback(null, result);
}

class Interface extends InterfaceConstructor {
  constructor(...args) {
    super(args, complete);
  }

  question(query, options) {
    return askLater.call(this, query, options);
  }
}

/** Collects movements of the cursor, to be written together. */
class Readline {
  #stream;
  #commitsAtOnce;
  #pending = [];

  constructor(stream, options = undefined) {
    if (!isWritable(stream)) throw invalidArgType("stream", "Writable", stream);
    this.#stream = stream;
    this.#commitsAtOnce = expectBoolean(options?.autoCommit ?? false, "options.autoCommit");
  }

  #add(text) {
    if (!this.#commitsAtOnce) this.#pending.push(text);
    else if (text !== "") nextTick(() => this.#stream.write(text));
    return this;
  }

  cursorTo(x, y = undefined) {
    expectInteger(x, "x");
    expectInteger(y ?? 0, "y");
    return this.#add(sequences.cursorTo(x, y));
  }

  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    return this.#add(sequences.moveCursor(expectInteger(dx, "dx"), expectInteger(dy, "dy")));
  }

  clearLine(direction) {
    return this.#add(sequences.clearLine(expectInteger(direction, "dir", -1, 1)));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    return new Promise((resolve) => this.#stream.write(this.#pending.splice(0).join(""), resolve));
  }

  rollback() {
    this.#pending = [];
    return this;
  }
}

// Not an arrow function, since some call it with `new`.
function createInterface(...args) {
  return new Interface(...args);
}

module.exports = { Interface, Readline, createInterface };
