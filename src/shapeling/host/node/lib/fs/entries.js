// The operations on names and what a file system knows of them, apart from a file's contents.
"use strict";

const { fromPath, systemError, toDescriptor, toMode, toOptions } = require("node/fs/arguments");
const { toOwner, toPath, toSeconds, toSmallMode } = require("node/fs/arguments");
const constants = require("node/fs/constants");
const { Dirent, StatFs, toStats } = require("node/fs/stats");
const { system } = require("node/fs/steps");
const { invalidArgValue } = require("support/errors");
const { expectBoolean, expectInt32, expectObject } = require("support/expect");
const { expectOneOf, expectUint32 } = require("support/expect");

const MEANS_ABSENT = ["ENOENT", "ENOTDIR", "ERR_ACCESS_DENIED"];

function* statusOf(path, follow, options) {
  const step = system.stat(toPath(path), follow, options?.bigint);
  try {
    return toStats(yield step);
  } catch (error) {
    if (options?.throwIfNoEntry !== false || !MEANS_ABSENT.includes(error.code)) throw error;
  }
}

const times = (accessed, modified) => [toSeconds(accessed, "atime"), toSeconds(modified, "mtime")];
const owners = (uid, gid) => [toOwner(uid, "uid"), toOwner(gid, "gid")];

/** Each entry as [the folder that it is in, its name, its type]. Links are not followed. */
function* listEntries(root, isRecursive, call = "scandir") {
  const found = [];
  for (const folders = [root]; folders.length > 0;) {
    const folder = folders.shift();
    for (const [name, type] of yield system.listFolder(folder, call)) {
      found.push([folder, name, type]);
      if (isRecursive && type === constants.S_IFDIR)
        folders.push(require("node/path").join(folder, name));
    }
  }
  return found;
}

function toDirent([folder, name, type], encoding) {
  return new Dirent(fromPath(name, encoding), type, fromPath(folder));
}

const operations = {
  *access(path, mode) {
    yield system.access(toPath(path), toSmallMode(mode));
  },
  stat: (path, options) => statusOf(path, true, options),
  lstat: (path, options) => statusOf(path, false, options),
  *fstat(fd, options) {
    return toStats(yield system.fstat(toDescriptor(fd), options?.bigint));
  },
  *statfs(path, options) {
    const values = yield system.statfs(toPath(path));
    return new StatFs(options?.bigint ? values.map(BigInt) : values);
  },
  *realpath(path, options) {
    const { encoding } = toOptions(options);
    return fromPath(yield system.realpath(toPath(path) || "."), encoding);
  },
  *readlink(path, options) {
    const { encoding } = toOptions(options);
    return fromPath(yield system.readlink(toPath(path)), encoding);
  },
  *readdir(path, options) {
    const { encoding, recursive, withFileTypes } = toOptions(options);
    const root = toPath(path);
    const entries = yield* listEntries(
      root,
      expectBoolean(recursive ?? false, "options.recursive"),
    );
    if (withFileTypes) return entries.map((entry) => toDirent(entry, encoding));
    if (!recursive) return entries.map(([, name]) => fromPath(name, encoding));
    const { join, relative } = require("node/path");
    return entries.map(([folder, name]) => fromPath(relative(root, join(folder, name)), encoding));
  },
  *mkdir(path, options) {
    const isMode = typeof options === "number" || typeof options === "string";
    const { mode, recursive = false } = isMode ? { mode: options } : (options ?? {});
    const make = expectBoolean(recursive, "options.recursive") ? system.makeFolders : system.mkdir;
    return yield make(toPath(path), toMode(mode, 0o777, isMode ? "mode" : "options.mode"));
  },
  *mkdtemp(prefix, options) {
    const { encoding } = toOptions(options);
    return fromPath(yield system.mkdtemp(toPath(prefix, "prefix")), encoding);
  },
  *rmdir(path, options = {}) {
    const step = system.rmdir(toPath(path));
    if (expectObject(options, "options").recursive !== undefined) {
      throw invalidArgValue("options.recursive", options.recursive, "is no longer supported");
    }
    yield step;
  },
  *rm(given, options = {}) {
    const path = toPath(given);
    const {
      force = false,
      recursive = false,
      maxRetries = 0,
      retryDelay = 0,
    } = expectObject(options, "options");
    expectBoolean(force, "options.force");
    expectBoolean(recursive, "options.recursive");
    expectUint32(maxRetries, "options.maxRetries");
    expectInt32(retryDelay, "options.retryDelay", 0);
    let stats;
    try {
      stats = yield* statusOf(path, false);
    } catch (error) {
      if (force && error.code === "ENOENT") return;
      throw error;
    }
    if (stats.isDirectory() && !recursive) {
      const facts = { syscall: "rm", errno: "EISDIR", path, message: "is a directory" };
      throw systemError("ERR_FS_EISDIR", "Path is a directory", facts);
    }
    yield system.removeTree(path);
  },
  *unlink(path) {
    yield system.unlink(toPath(path));
  },
  *rename(oldPath, newPath) {
    yield system.rename(toPath(oldPath, "oldPath"), toPath(newPath, "newPath"));
  },
  *link(existingPath, newPath) {
    yield system.link(toPath(existingPath, "existingPath"), toPath(newPath, "newPath"));
  },
  *symlink(target, path, type) {
    expectOneOf(type, "type", ["dir", "file", "junction", null, undefined]);
    yield system.symlink(toPath(target, "target"), toPath(path));
  },
  *copyFile(source, target, mode) {
    const isExclusive = toSmallMode(mode) & constants.COPYFILE_EXCL;
    yield system.copyFile(toPath(source, "src"), toPath(target, "dest"), isExclusive);
  },
  *chmod(path, mode) {
    yield system.chmod(toPath(path), toMode(mode));
  },
  *fchmod(fd, mode) {
    const bits = toMode(mode);
    yield system.fchmod(toDescriptor(fd), bits);
  },
  *chown(path, uid, gid) {
    yield system.chown(toPath(path), true, ...owners(uid, gid));
  },
  *lchown(path, uid, gid) {
    yield system.chown(toPath(path), false, ...owners(uid, gid));
  },
  *fchown(fd, uid, gid) {
    const ids = owners(uid, gid);
    yield system.fchown(toDescriptor(fd), ...ids);
  },
  *utimes(path, accessed, modified) {
    yield system.utimes(toPath(path), true, ...times(accessed, modified));
  },
  *lutimes(path, accessed, modified) {
    yield system.utimes(toPath(path), false, ...times(accessed, modified));
  },
  *futimes(fd, accessed, modified) {
    const seconds = times(accessed, modified);
    yield system.futimes(toDescriptor(fd), ...seconds);
  },
  cp: (source, target, options) => require("node/fs/copying").cp(source, target, options),
  opendir: (path, options) => require("node/fs/dir").opendir(path, options),
  glob: (pattern, options) => require("node/fs/glob").glob(pattern, options),
};

module.exports = { listEntries, operations, toDirent };
