// What the paths of POSIX and of Windows have in common.
"use strict";

const { expectObject, expectString } = require("support/expect");
const { defineLazy } = require("support/tools");

/** The names without "" and ".", and with ".." undone as far as it can be. */
function simplify(names, isAbsolute) {
  const kept = [];
  for (const name of names) {
    if (name === "" || name === ".") continue;
    if (name !== "..") kept.push(name);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (!isAbsolute) kept.push(name);
  }
  return kept;
}

/** The names that lead from one folder to another. `fold` gives what is compared of a name. */
function route(from, to, fold = (name) => name) {
  let shared = 0;
  while (shared < from.length && shared < to.length && fold(from[shared]) === fold(to[shared])) {
    shared++;
  }
  return [...from.slice(shared).fill(".."), ...to.slice(shared)];
}

function extensionOf(name) {
  const dot = name.lastIndexOf(".");
  return dot > 0 && name !== ".." ? name.slice(dot) : "";
}

/**
 * Completes a system's `path`. Of the rules, `separators` is a string of them, `rootLength(path)`
 * covers a root, and `driveLength(path)` only what can be no part of a base name.
 */
function definePath(path, { separators, rootLength, driveLength }) {
  /** Where the last name after `from` starts and ends. Separators may follow it. */
  function lastName(text, from) {
    let end = text.length;
    while (end > from && separators.includes(text[end - 1])) end--;
    let start = from;
    for (let i = 0; i < separators.length && end > from; i++) {
      start = Math.max(start, text.lastIndexOf(separators[i], end - 1) + 1);
    }
    return { start, end };
  }

  function basename(text, suffix) {
    if (suffix !== undefined) expectString(suffix, "suffix");
    const { start, end } = lastName(expectString(text, "path"), driveLength(text));
    const name = text.slice(start, end);
    if (!suffix || !name.endsWith(suffix)) return name;
    return name === suffix && text !== suffix ? name : name.slice(0, -suffix.length);
  }

  function dirname(text) {
    const root = rootLength(expectString(text, "path"));
    const { start } = lastName(text, root);
    if (start === root) return text.slice(0, root) || ".";
    return start === 2 && text.startsWith("//") && path.sep === "/"
      ? "//"
      : text.slice(0, start - 1);
  }

  function parse(text) {
    const root = expectString(text, "path").slice(0, rootLength(text));
    const { start, end } = lastName(text, root.length);
    const base = text.slice(start, end);
    const ext = extensionOf(base);
    const dir = start > root.length ? text.slice(0, start - 1) : root;
    return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
  }

  function format(parts) {
    const { root, dir, base, name, ext } = expectObject(parts, "pathObject");
    const file = base || `${name || ""}${ext && ext[0] !== "." ? "." : ""}${ext || ""}`;
    const folder = dir || root;
    if (!folder) return file;
    return folder === root ? `${folder}${file}` : `${folder}${path.sep}${file}`;
  }

  function matchesGlob(text, pattern) {
    const slashed = (each) => (path.sep === "/" ? each : each.replaceAll("\\", "/"));
    const subject = slashed(expectString(text, "path"));
    return require("node/path/glob").matches(subject, slashed(expectString(pattern, "pattern")));
  }

  Object.assign(path, {
    basename,
    dirname,
    extname: (text) => extensionOf(basename(text)),
    format,
    matchesGlob,
    parse,
    _makeLong: path.toNamespacedPath,
  });
  return defineLazy(path, {
    posix: () => require("node/path/posix"),
    win32: () => require("node/path/win32"),
  });
}

module.exports = { definePath, route, simplify };
