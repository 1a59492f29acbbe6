// Stream, the base of all streams. Its own `pipe` is for those that only emit "data" and "end".
"use strict";

const EventEmitter = require("node/events");

function Stream(options) {
  EventEmitter.call(this, options);
}
Object.setPrototypeOf(Stream.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Stream, EventEmitter);

Stream.prototype.pipe = function (destination, options) {
  return require("node/stream/pipe").pipeLegacy(this, destination, options);
};

module.exports = Stream;
