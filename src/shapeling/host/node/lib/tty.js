// https://nodejs.org/api/tty.html
"use strict";

const binding = require("node/bindings/process");
const stdio = require("node/process/stdio");
const { codedError, unsupported } = require("support/errors");
const { defineLazy } = require("support/tools");

const isDescriptor = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31;
const cursor = () => require("node/readline/cursor");

function isatty(fd) {
  return isDescriptor(fd) && binding.isTerminal(fd);
}

function checkDescriptor(fd, className, usable) {
  if (!isDescriptor(fd)) {
    throw codedError(RangeError, "ERR_INVALID_FD", `"fd" must be a positive integer: ${fd}`);
  }
  if (!usable.includes(fd)) throw unsupported(`tty.${className} for the descriptor ${fd}`);
  return fd;
}

class WriteStream extends stdio.OutputStream {
  constructor(fd) {
    super(checkDescriptor(fd, "WriteStream", [1, 2]));
    const size = binding.terminalSize(fd);
    if (size) [this.columns, this.rows] = size;
  }

  getWindowSize() {
    return [this.columns, this.rows];
  }

  getColorDepth(env = require("node/process").env) {
    return require("node/tty/colors").colorDepth(env);
  }

  hasColors(count, env) {
    if (
      env === undefined &&
      (count === undefined || (typeof count === "object" && count !== null))
    ) {
      [count, env] = [16, count];
    }
    require("support/expect").expectInteger(count, "count", 2);
    return count <= 2 ** WriteStream.prototype.getColorDepth(env);
  }

  cursorTo(x, y, callback) {
    return cursor().cursorTo(this, x, y, callback);
  }

  moveCursor(dx, dy, callback) {
    return cursor().moveCursor(this, dx, dy, callback);
  }

  clearLine(direction, callback) {
    return cursor().clearLine(this, direction, callback);
  }

  clearScreenDown(callback) {
    return cursor().clearScreenDown(this, callback);
  }
}
WriteStream.prototype.isTTY = true;

function defineReadStream() {
  return class ReadStream extends stdio.InputStream {
    isRaw = false;
    isTTY = true;

    constructor(fd) {
      super(checkDescriptor(fd, "ReadStream", [0]));
    }

    setRawMode(isRaw) {
      if (isRaw) throw unsupported("Raw mode", "the terminal's settings belong to the host");
      return this;
    }
  };
}

module.exports = defineLazy({ isatty, WriteStream }, { ReadStream: defineReadStream });
