// https://nodejs.org/api/fs.html: the synchronous and callback forms of each operation.
"use strict";

const { withAbsent } = require("node/absent");
const { toDescriptor, toPath, toSeconds } = require("node/fs/arguments");
const constants = require("node/fs/constants");
const contents = require("node/fs/contents");
const entries = require("node/fs/entries");
const { Dirent, Stats } = require("node/fs/stats");
const { runLater, runNow, system } = require("node/fs/steps");
const { expectFunction, expectView } = require("support/expect");
const {
  customPromisify,
  defineHidden,
  defineLazy,
  nextTick,
  promisifiedNames,
} = require("support/tools");

const operations = { ...contents.operations, ...entries.operations };
const fs = { constants, Dirent, Stats, _toUnixTimestamp: toSeconds };

const CHECKED_FIRST = ["chmod", "chown", "fchmod", "fchown", "ftruncate", "lchown", "truncate"];

const named = (name, implementation) =>
  Object.defineProperty(implementation, "name", { value: name });

/** The callback is the last argument. If it is missing, `operation` checks the others first. */
function takeCallback(args, operation) {
  while (args.length > 0 && args.at(-1) === undefined) args.pop();
  if (typeof args.at(-1) !== "function") operation?.(...args).next();
  return expectFunction(args.pop(), "cb");
}

for (const [name, operation] of Object.entries(operations)) {
  fs[`${name}Sync`] = named(`${name}Sync`, (...args) => runNow(operation(...args)));
  fs[name] = named(name, (...args) => {
    const callback = takeCallback(args, CHECKED_FIRST.includes(name) ? operation : null);
    runLater(operation(...args), (error, result) => {
      if (error !== null || result === undefined) callback(error);
      else callback(null, result);
    });
  });
}

// These also hand back the buffer that they were given.
for (const name of ["read", "readv", "write", "writev"]) {
  fs[name] = named(name, (fd, ...args) => {
    toDescriptor(fd);
    const callback = takeCallback(args);
    const given = name === "read" ? contents.readArguments(args) : args;
    runLater(operations[name](fd, ...given), (error, count) =>
      callback(error, count ?? 0, given[0]),
    );
  });
  const count = name.startsWith("read") ? "bytesRead" : "bytesWritten";
  defineHidden(fs[name], promisifiedNames, [count, name.endsWith("v") ? "buffers" : "buffer"]);
}

function existence(path) {
  try {
    return system.exists(toPath(path), true);
  } catch {
    return (done) => (done ? nextTick(done, null, false) : false);
  }
}

function throwIfFailed(error) {
  if (error) throw error;
}

Object.assign(fs, {
  close(fd, callback = throwIfFailed) {
    expectFunction(callback, "cb");
    runLater(operations.close(fd), (error) => callback(error));
  },
  readSync(fd, view, ...rest) {
    return runNow(operations.read(fd, ...contents.readArguments([expectView(view), ...rest])));
  },
  exists(path, callback) {
    expectFunction(callback, "cb");
    existence(path)((error, isThere) => callback(Boolean(isThere)));
  },
  existsSync: (path) => existence(path)(),
  mkdtempDisposableSync(prefix, options) {
    const path = fs.mkdtempSync(prefix, options);
    const absolute = require("node/path").resolve(toPath(path));
    const remove = () => runNow(operations.rm(absolute, { recursive: true, force: true }));
    return { path, remove, [Symbol.dispose]: remove };
  },
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  openAsBlob: (path, options) => require("node/fs/blob").openAsBlob(path, options),
  watch: (...args) => require("node/fs/watcher").watch(...args),
  watchFile: (...args) => require("node/fs/watching").watchFile(...args),
  unwatchFile: (...args) => require("node/fs/watching").unwatchFile(...args),
});

fs.realpath.native = fs.realpath;
fs.realpathSync.native = fs.realpathSync;
defineHidden(
  fs.exists,
  customPromisify,
  (path) => new Promise((resolve) => fs.exists(path, resolve)),
);

module.exports = defineLazy(withAbsent("fs", fs, "Utf8Stream"), {
  Dir: () => require("node/fs/dir").Dir,
  FileReadStream: () => require("node/fs/streams").ReadStream,
  FileWriteStream: () => require("node/fs/streams").WriteStream,
  ReadStream: () => require("node/fs/streams").ReadStream,
  WriteStream: () => require("node/fs/streams").WriteStream,
  promises: () => require("node/fs/promises"),
});
