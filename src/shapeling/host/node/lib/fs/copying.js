// https://nodejs.org/api/fs.html#fscpsrc-dest-options-callback
"use strict";

const { systemError, toPath, toSmallMode } = require("node/fs/arguments");
const { listEntries, operations } = require("node/fs/entries");
const { awaiting, system } = require("node/fs/steps");
const path = require("node/path");
const { codedError, invalidReturnValue } = require("support/errors");
const { expectBoolean, expectFunction, expectObject } = require("support/expect");

const FLAGS = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

const REFUSALS = {
  ERR_FS_CP_DIR_TO_NON_DIR: ["Cannot overwrite non-directory with directory", "EISDIR"],
  ERR_FS_CP_EEXIST: ["Target already exists", "EEXIST"],
  ERR_FS_CP_EINVAL: ["Invalid src or dest", "EINVAL"],
  ERR_FS_CP_FIFO_PIPE: ["Cannot copy a FIFO pipe", "EINVAL"],
  ERR_FS_CP_NON_DIR_TO_DIR: ["Cannot overwrite directory with non-directory", "ENOTDIR"],
  ERR_FS_CP_SOCKET: ["Cannot copy a socket file", "EINVAL"],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ["Cannot overwrite symlink in subdirectory of self", "EINVAL"],
  ERR_FS_EISDIR: ["Path is a directory", "EISDIR"],
};

function refusal(code, target, message) {
  const [summary, errno] = REFUSALS[code];
  return systemError(code, summary, { syscall: "cp", errno, path: target, message });
}

function readOptions(given = {}) {
  const options = { ...FLAGS, ...expectObject(given, "options") };
  for (const name of Object.keys(FLAGS)) expectBoolean(options[name], `options.${name}`);
  if (options.filter !== undefined) expectFunction(options.filter, "options.filter");
  options.mode = toSmallMode(options.mode);
  if (options.dereference && options.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  return options;
}

const isSame = (one, other) =>
  other !== undefined && one.ino === other.ino && one.dev === other.dev;
const isInside = (inner, outer) =>
  path.join(path.resolve(inner), "/").startsWith(path.join(path.resolve(outer), "/"));
const find = (name, follow) =>
  operations[follow ? "stat" : "lstat"](name, { throwIfNoEntry: false });

function* isWanted(source, target, { filter }) {
  const answer = filter ? yield awaiting(filter(source, target)) : true;
  if (answer instanceof Promise) throw invalidReturnValue("boolean", "filter", answer);
  return answer;
}

function* refuseCopyIntoItself(source, target, stats) {
  let folder = path.resolve(target);
  while (folder !== (folder = path.dirname(folder))) {
    if (isInside(target, source) || isSame(stats, yield* find(folder, true))) {
      throw refusal(
        "ERR_FS_CP_EINVAL",
        target,
        `cannot copy ${source} to a subdirectory of self ${target}`,
      );
    }
  }
}

function* copyFolder(source, target, stats, existing, options) {
  if (!options.recursive)
    throw refusal("ERR_FS_EISDIR", source, `${source} is a directory (not copied)`);
  if (existing && options.errorOnExist && !options.force && options.isAsync) {
    throw refusal("ERR_FS_CP_EEXIST", target, `${target} already exists`);
  }
  if (!existing) yield* operations.mkdir(target);
  for (const [, name] of yield* listEntries(source, false, "opendir")) {
    yield* copy(path.join(source, name), path.join(target, name), options);
  }
  if (!existing) yield system.chmod(target, stats.mode);
}

function* copyFile(source, target, stats, existing, options) {
  if (existing && !options.force) {
    if (options.errorOnExist) throw refusal("ERR_FS_CP_EEXIST", target, `${target} already exists`);
    return;
  }
  if (existing) yield system.unlink(target);
  yield system.copyFile(source, target, options.mode & 1);
  if (options.preserveTimestamps) {
    const { atime, mtime } = yield* operations.stat(source);
    yield* operations.utimes(target, atime, mtime);
  }
}

function* copyLink(source, target, existing, { verbatimSymlinks }) {
  const leadsTo = function* (link) {
    return path.resolve(path.dirname(link), yield system.readlink(link));
  };
  const wanted = verbatimSymlinks ? yield system.readlink(source) : yield* leadsTo(source);
  if (existing?.isSymbolicLink()) {
    const old = yield* leadsTo(target);
    const isFolder = (yield* find(source, true))?.isDirectory();
    if (isFolder && isInside(old, wanted)) {
      throw refusal(
        "ERR_FS_CP_EINVAL",
        target,
        `cannot copy ${wanted} to a subdirectory of self ${old}`,
      );
    }
    if (isFolder && isInside(wanted, old)) {
      throw refusal(
        "ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY",
        target,
        `cannot overwrite ${old} with ${wanted}`,
      );
    }
    yield system.unlink(target);
  }
  yield system.symlink(wanted, target);
}

function* copy(source, target, options, isFirst = false) {
  if (!(yield* isWanted(source, target, options))) return;
  const stats = yield* operations[options.dereference ? "stat" : "lstat"](source);
  const existing = yield* find(target, options.dereference);
  if (isSame(stats, existing))
    throw refusal("ERR_FS_CP_EINVAL", target, "src and dest cannot be the same");
  if (existing && existing.isDirectory() !== stats.isDirectory()) {
    const code = stats.isDirectory() ? "ERR_FS_CP_DIR_TO_NON_DIR" : "ERR_FS_CP_NON_DIR_TO_DIR";
    const kind = (each) => (each.isDirectory() ? "directory" : "non-directory");
    throw refusal(
      code,
      target,
      `cannot overwrite ${kind(existing)} ${target} with ${kind(stats)} ${source}`,
    );
  }
  if (stats.isSocket()) throw refusal("ERR_FS_CP_SOCKET", target, `cannot copy ${source}`);
  if (stats.isFIFO()) throw refusal("ERR_FS_CP_FIFO_PIPE", target, `cannot copy ${source}`);
  if (isFirst) {
    if (stats.isDirectory()) yield* refuseCopyIntoItself(source, target, stats);
    yield system.makeFolders(path.dirname(target), 0o777);
  }
  if (stats.isDirectory()) yield* copyFolder(source, target, stats, existing, options);
  else if (stats.isSymbolicLink()) yield* copyLink(source, target, existing, options);
  else yield* copyFile(source, target, stats, existing, options);
}

function* cp(source, target, given) {
  const options = readOptions(given);
  const paths = [toPath(source, "src"), toPath(target, "dest")];
  // Node's synchronous form merges into a folder that its other forms refuse.
  options.isAsync = yield (done) => (done ? awaiting(true)(done) : false);
  yield* copy(...paths, options, true);
}

exports.cp = cp;
