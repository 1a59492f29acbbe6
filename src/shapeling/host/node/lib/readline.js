// https://nodejs.org/api/readline.html#callback-api
"use strict";

const { InterfaceConstructor, ask, askLater } = require("node/readline/base");
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require("node/readline/cursor");
const { customPromisify, defineLazy } = require("support/tools");

function complete(rl, line, callback) {
  if (rl.completer.length === 2) rl.completer(line, callback);
  else callback(null, rl.completer(line));
}

function Interface(...args) {
  if (!(this instanceof Interface)) return new Interface(...args);
  InterfaceConstructor.call(this, args, complete);
}
Object.setPrototypeOf(Interface.prototype, InterfaceConstructor.prototype);
Object.setPrototypeOf(Interface, InterfaceConstructor);

Interface.prototype.question = function question(query, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  if (typeof callback === "function") ask(this, query, options, callback);
};
Interface.prototype.question[customPromisify] = askLater;

// Not an arrow function, since some call it with `new`.
function createInterface(...args) {
  return new Interface(...args);
}

module.exports = defineLazy(
  {
    Interface,
    clearLine,
    clearScreenDown,
    createInterface,
    cursorTo,
    moveCursor,
  },
  {
    emitKeypressEvents: () => require("node/readline/keys").emitKeypressEvents,
    promises: () => require("node/readline/promises"),
  },
);
