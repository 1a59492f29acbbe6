// https://nodejs.org/api/fs.html#class-fsstats, and the other results that describe a file.
"use strict";

const constants = require("node/fs/constants");
const { defineOwn } = require("support/tools");

const TIMES = ["atime", "mtime", "ctime", "birthtime"];
const TYPES = {
  isBlockDevice: constants.S_IFBLK,
  isCharacterDevice: constants.S_IFCHR,
  isDirectory: constants.S_IFDIR,
  isFIFO: constants.S_IFIFO,
  isFile: constants.S_IFREG,
  isSocket: constants.S_IFSOCK,
  isSymbolicLink: constants.S_IFLNK,
};

function addTypeTests(prototype, modeOf) {
  for (const [name, type] of Object.entries(TYPES)) {
    prototype[name] = function () {
      return (modeOf(this) & constants.S_IFMT) === type;
    };
  }
}

const FIELDS = ["dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks"];

function Stats(...values) {
  FIELDS.forEach((field, i) => (this[field] = values[i]));
  TIMES.forEach((time, i) => (this[`${time}Ms`] = values[FIELDS.length + i]));
}

function BigIntStats(...values) {
  const nanoseconds = values.slice(FIELDS.length);
  Stats.call(this, ...values.slice(0, FIELDS.length), ...nanoseconds.map((ns) => ns / 1_000_000n));
  TIMES.forEach((time, i) => (this[`${time}Ns`] = nanoseconds[i]));
}

const shared = {};
Object.setPrototypeOf(Stats.prototype, shared);
Object.setPrototypeOf(BigIntStats.prototype, shared);
addTypeTests(shared, (stats) => Number(stats.mode));

// A Date is made only if it is read.
for (const time of TIMES) {
  function set(value) {
    defineOwn(this, time, value);
  }
  function get() {
    defineOwn(this, time, new Date(Math.round(Number(this[`${time}Ms`]))));
    return this[time];
  }
  Object.defineProperty(shared, time, { get, set, enumerable: true, configurable: true });
}

function toStats(values) {
  return typeof values[0] === "bigint" ? new BigIntStats(...values) : new Stats(...values);
}

class StatFs {
  constructor([type, bsize, blocks, bfree, bavail, files, ffree]) {
    Object.assign(this, { type, bsize, blocks, bfree, bavail, files, ffree });
  }
}

const typeKey = Symbol("type");

class Dirent {
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[typeKey] = type;
  }
}
addTypeTests(Dirent.prototype, (entry) => entry[typeKey]);

module.exports = { Dirent, StatFs, Stats, toStats };
