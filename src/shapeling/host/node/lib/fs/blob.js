// https://nodejs.org/api/fs.html#fsopenasblobpath-options
"use strict";

const { toPath } = require("node/fs/arguments");
const contents = require("node/fs/contents").operations;
const entries = require("node/fs/entries").operations;
const { runForPromise, runNow } = require("node/fs/steps");
const { expectObject, expectString } = require("support/expect");
const { createLazyBlob } = require("web/blob");

/** The file must be as it was when the Blob was made. */
function* readRange(path, original, start, end) {
  const fd = yield* contents.open(path);
  try {
    const { size, mtimeMs } = yield* entries.fstat(fd);
    if (size !== original.size || mtimeMs !== original.mtimeMs) return null;
    const bytes = new Uint8Array(end - start);
    yield* contents.read(fd, bytes, 0, bytes.length, start);
    return bytes;
  } finally {
    yield* contents.close(fd);
  }
}

function openAsBlob(given, options = {}) {
  const type = expectString(expectObject(options, "options").type || "", "options.type");
  const path = require("node/path").resolve(toPath(given));
  const original = runNow(entries.stat(path));
  async function read(start, end) {
    const bytes = await runForPromise(readRange(path, original, start, end)).catch(() => null);
    if (bytes) return bytes;
    throw new (require("web").DOMException)("The blob could not be read", "NotReadableError");
  }
  return Promise.resolve(createLazyBlob(original.size, read, type));
}

exports.openAsBlob = openAsBlob;
