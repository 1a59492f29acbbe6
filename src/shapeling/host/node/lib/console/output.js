// How a console writes to a stream.
"use strict";

function ignore() {}

const isStackOverflow = (error) =>
  error instanceof RangeError && error.message === "Maximum call stack size exceeded";

/** Logging must not bring the program down, whether the stream fails at once or later. */
function writeQuietly(stream, text) {
  try {
    stream.once?.("error", ignore);
    stream.write(text, (error) => {
      if (error && stream.listenerCount?.("error") === 0) stream.once("error", ignore);
    });
  } catch (error) {
    if (isStackOverflow(error)) throw error;
  } finally {
    stream.removeListener?.("error", ignore);
  }
}

function clear(stream) {
  if (stream.isTTY && require("node/process").env.TERM !== "dumb") stream.write("\x1b[1;1H\x1b[0J");
}

module.exports = { clear, writeQuietly };
