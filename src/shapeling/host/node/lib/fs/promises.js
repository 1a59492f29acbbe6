// https://nodejs.org/api/fs.html#promises-api
"use strict";

const { withAbsent } = require("node/absent");
const { toPath } = require("node/fs/arguments");
const constants = require("node/fs/constants");
const contents = require("node/fs/contents");
const entries = require("node/fs/entries");
const { FileHandle, isChunks } = require("node/fs/file_handle");
const { runForPromise } = require("node/fs/steps");

const operations = { ...contents.operations, ...entries.operations };
const run = async (name, ...args) => runForPromise(operations[name](...args));

const promises = { constants };

const BY_PATH = `access chmod chown copyFile cp lchown link lstat lutimes mkdir mkdtemp opendir
  readdir readlink realpath rename rm rmdir stat statfs symlink truncate unlink utimes`;
for (const name of BY_PATH.split(/\s+/)) {
  promises[name] = Object.defineProperty(async (...args) => run(name, ...args), "name", {
    value: name,
  });
}

async function open(path, flags, mode) {
  return new FileHandle(await run("open", path, flags, mode));
}

async function writeTo(file, name, data, options) {
  if (file instanceof FileHandle) return file[name](data, options);
  toPath(file);
  if (!isChunks(data)) return run(name, file, data, options);
  const { flags, mode } = contents.writeOptions(options, name === "writeFile" ? "w" : "a");
  await using handle = await open(file, flags, mode);
  await handle.writeFile(data, options);
}

module.exports = Object.assign(withAbsent("fs.promises", promises, "lchmod"), {
  open,
  async readFile(file, options) {
    if (file instanceof FileHandle) return file.readFile(options);
    toPath(file);
    return run("readFile", file, options);
  },
  writeFile: async (file, data, options) => writeTo(file, "writeFile", data, options),
  appendFile: async (file, data, options) => writeTo(file, "appendFile", data, options),
  async *glob(pattern, options) {
    yield* await run("glob", pattern, options);
  },
  watch: (path, options) => require("node/fs/watcher").changesOf(path, options),
  async mkdtempDisposable(prefix, options) {
    const path = await run("mkdtemp", prefix, options);
    const absolute = require("node/path").resolve(toPath(path));
    const remove = () => run("rm", absolute, { recursive: true, force: true });
    return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
  },
});
