// https://nodejs.org/api/fs.html#fsglobpattern-options-callback
"use strict";

const { toPath } = require("node/fs/arguments");
const constants = require("node/fs/constants");
const { listEntries, operations } = require("node/fs/entries");
const { Dirent } = require("node/fs/stats");
const path = require("node/path");
const { ANY_FOLDERS, compile, matches, matchesName } = require("node/path/glob");
const { invalidArgType } = require("support/errors");
const { expectObject, expectString } = require("support/expect");

function toPatterns(given, name) {
  if (!Array.isArray(given)) return [expectString(given, name)];
  return given.map((each, i) => expectString(each, `${name}[${i}]`));
}

function excludes(pattern, root, place) {
  const subject = path.isAbsolute(pattern) ? path.resolve(root, place) : place;
  return matches(subject.replaceAll(path.sep, "/"), path.posix.normalize(pattern));
}

class Search {
  found = new Map(); // The type of each path that matches.

  constructor(root, isExcluded) {
    this.root = root;
    this.isExcluded = isExcluded;
  }

  *#entriesOf(folder) {
    try {
      return yield* listEntries(path.resolve(this.root, folder), false);
    } catch (error) {
      if (error.code === "ERR_ACCESS_DENIED") throw error;
      return []; // It is no folder, or it has gone.
    }
  }

  /** Finds what the rest of a pattern matches under something that has matched so far. */
  *from(place, type, parts) {
    if (place !== "." && this.isExcluded(place, type)) return;
    const [part, ...rest] = parts;
    if (part === undefined || (part === "" && rest.length === 0)) {
      // What is not there has no type.
      if (part === undefined ? type : type === constants.S_IFDIR) this.found.set(place, type);
    } else if (typeof part === "string" && part !== ANY_FOLDERS) {
      const next = path.join(place, part);
      const stats = yield* operations.lstat(path.resolve(this.root, next), {
        throwIfNoEntry: false,
      });
      if (stats || rest.length > 0) yield* this.from(next, stats?.mode & constants.S_IFMT, rest);
    } else {
      if (part === ANY_FOLDERS) yield* this.from(place, type, rest);
      for (const [, name, itsType] of yield* this.#entriesOf(place)) {
        const next = path.join(place, name);
        if (part !== ANY_FOLDERS) {
          if (matchesName(name, part)) yield* this.from(next, itsType, rest);
        } else if (name[0] !== "." && (itsType === constants.S_IFDIR || rest.length === 0)) {
          yield* this.from(next, itsType, itsType === constants.S_IFDIR ? parts : rest);
        }
      }
    }
  }
}

function* glob(pattern, options = {}) {
  const { cwd = ".", exclude = [], withFileTypes } = expectObject(options, "options");
  const root = toPath(cwd);
  const describe = (place, type) => {
    return withFileTypes
      ? new Dirent(path.basename(place), type, path.resolve(root, path.dirname(place)))
      : place;
  };
  if (typeof exclude !== "function" && !Array.isArray(exclude)) {
    throw invalidArgType("options.exclude", ["string[]", "function"], exclude);
  }
  const isExcluded = Array.isArray(exclude)
    ? (place) => exclude.some((each) => excludes(each, root, place))
    : (place, type) => exclude(describe(place, type));

  const search = new Search(root, isExcluded);
  for (const parts of toPatterns(pattern, "patterns").flatMap(compile)) {
    const isAbsolute = parts[0] === "" && parts.length > 1;
    yield* search.from(
      isAbsolute ? path.sep : ".",
      constants.S_IFDIR,
      parts.slice(Number(isAbsolute)),
    );
  }
  return Array.from(search.found, ([place, type]) => describe(place, type));
}

exports.glob = glob;
