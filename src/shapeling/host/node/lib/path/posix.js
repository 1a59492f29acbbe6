// https://nodejs.org/api/path.html#pathposix
"use strict";

const { definePath, route, simplify } = require("node/path/common");
const { expectString } = require("support/expect");

const namesIn = (path) => simplify(path.split("/"), path[0] === "/");

function cwd() {
  const process = require("node/process");
  const folder = process.cwd();
  return process.platform === "win32" ? folder.replaceAll("\\", "/").replace(/^[^/]+/, "") : folder;
}

function normalize(path) {
  const root = expectString(path, "path")[0] === "/" ? "/" : "";
  const rest = namesIn(path).join("/");
  if (root && !rest) return root;
  return `${root}${rest || "."}${path.endsWith("/") ? "/" : ""}`;
}

function resolve(...paths) {
  let joined = "";
  for (let i = paths.length - 1; i >= -1 && joined[0] !== "/"; i--) {
    const path = i < 0 ? cwd() : expectString(paths[i], `paths[${i}]`);
    if (path) joined = `${path}/${joined}`;
  }
  return `${joined[0] === "/" ? "/" : ""}${namesIn(joined).join("/")}` || ".";
}

function join(...paths) {
  return normalize(paths.filter((path) => expectString(path, "path")).join("/"));
}

function relative(from, to) {
  expectString(from, "from");
  return route(namesIn(resolve(from)), namesIn(resolve(expectString(to, "to")))).join("/");
}

module.exports = definePath(
  {
    sep: "/",
    delimiter: ":",
    isAbsolute: (path) => expectString(path, "path")[0] === "/",
    join,
    normalize,
    relative,
    resolve,
    toNamespacedPath: (path) => path,
  },
  { separators: "/", rootLength: (path) => (path[0] === "/" ? 1 : 0), driveLength: () => 0 },
);
