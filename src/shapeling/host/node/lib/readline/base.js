// What the two kinds of interface share. https://nodejs.org/api/readline.html#class-interfaceconstructor
"use strict";

const EventEmitter = require("node/events");
const { iterateEvents } = require("node/events/waiting");
const Session = require("node/readline/session");
const { codedError, invalidArgValue } = require("support/errors");
const {
  expectArray,
  expectNumber,
  expectSignal,
  expectString,
  expectUint32,
} = require("support/expect");

const MIN_CRLF_DELAY = 100;
const MAX_UNREAD_LINES = 1024;

const session = Symbol("session");
const lines = Symbol("lines");
const screen = () => require("node/readline/screen");

/** The real terminal cannot be put in raw mode, so it echoes and edits lines itself. */
const editsItself = (input) => input?.isTTY && input instanceof require("node/tty").ReadStream;

function settingsOf(options) {
  const { input, output, completer, history = [], historySize = 30, tabSize = 8 } = options;
  const { escapeCodeTimeout = 500, terminal = output?.isTTY, prompt = "> " } = options;
  if (completer !== undefined && typeof completer !== "function") {
    throw invalidArgValue("completer", completer);
  }
  if (!Number.isFinite(escapeCodeTimeout)) {
    throw invalidArgValue("input.escapeCodeTimeout", escapeCodeTimeout);
  }
  return {
    input,
    output,
    completer,
    escapeCodeTimeout,
    terminal: Boolean(terminal) && !editsItself(input),
    history: expectArray(history, "history"),
    historySize: expectNumber(historySize, "historySize", 0),
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    tabSize: expectUint32(tabSize, "tabSize", 1),
    crlfDelay: Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0),
    _prompt: prompt,
  };
}

/** `args` are the options, or else `input, output, completer, terminal`. */
function InterfaceConstructor(args, complete) {
  const [input, output, completer, terminal] = args;
  const options = input?.input ? input : { input, output, completer, terminal };
  const signal = expectSignal(options.signal, "options.signal");
  EventEmitter.call(this);
  Object.assign(this, settingsOf(options), {
    line: "",
    cursor: 0,
    prevRows: 0,
    historyIndex: -1,
    isCompletionEnabled: true,
  });
  this[session] = new Session(this, (line, callback) => complete(this, line, callback));
  this[session].open();
  if (signal === undefined) return;
  this.once("close", EventEmitter.addAbortListener(signal, () => this.close())[Symbol.dispose]);
}
Object.setPrototypeOf(InterfaceConstructor, EventEmitter);

// The methods whose names start with an underscore are called and replaced by packages for prompts.
InterfaceConstructor.prototype = {
  __proto__: EventEmitter.prototype,
  constructor: InterfaceConstructor,

  get columns() {
    return this.output?.columns || Infinity;
  },

  getPrompt() {
    return this._prompt;
  },

  setPrompt(prompt) {
    this._prompt = prompt;
  },

  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal) {
      this._writeToOutput(this._prompt);
      return;
    }
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  pause() {
    this._checkOpen();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  },

  resume() {
    this._checkOpen();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    this[session].close();
    this.closed = true;
    this.emit("close");
  },

  write(data, key) {
    this._checkOpen();
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this[session].receive(data);
  },

  /** Leaves the line behind, and starts an empty one below it. */
  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput("\r\n");
    Object.assign(this, { line: "", cursor: 0, prevRows: 0 });
  },

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  [Symbol.asyncIterator]() {
    const options = { close: ["close"], highWaterMark: MAX_UNREAD_LINES };
    return (this[lines] ??= iterateEvents(this, "line", options, ([line]) => line));
  },

  [Symbol.dispose]() {
    this.close();
  },

  _checkOpen() {
    if (this.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
  },

  _getCursorPos() {
    return this.getCursorPos();
  },

  _getDisplayPos(text) {
    return screen().positionAfter(text, this);
  },

  _insertString(text) {
    this[session].editor.insert(text);
  },

  _moveCursor(distance) {
    screen().placeCursor(this, this.cursor + distance);
  },

  _onLine(line) {
    this[session].deliver(line);
  },

  _refreshLine() {
    screen().redraw(this);
  },

  _ttyWrite(text, key) {
    this[session].editor.press(text, key ?? undefined);
  },

  _writeToOutput(text) {
    expectString(text, "stringToWrite");
    this.output?.write(text);
  },
};

function ask(rl, query, options, answer, refuse) {
  rl[session].ask(query, expectSignal(options?.signal, "options.signal"), answer, refuse);
}

/** `question`, with a promise. */
function askLater(query, options) {
  return new Promise((resolve, reject) => ask(this, query, options, resolve, reject));
}

module.exports = { InterfaceConstructor, ask, askLater };
