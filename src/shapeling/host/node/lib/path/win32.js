// https://nodejs.org/api/path.html#pathwin32
"use strict";

const { definePath, route, simplify } = require("node/path/common");
const { expectString } = require("support/expect");

const DRIVE = /^[a-z]:/i;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/; // Such as \\server\share, or \\?\C:
const ROOT = /^(?:[\\/]{2}[^\\/]+[\\/]+[^\\/]+|[a-z]:)?[\\/]?/i;
const RESERVED_NAME = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]):/i;

const isSeparator = (character) => character === "\\" || character === "/";
const namesIn = (text, isAbsolute) => simplify(text.split(/[\\/]/), isAbsolute);

/** The drive or share that a path starts with, and the rest of it. */
function splitDevice(path) {
  const [whole, server, share] = SHARE.exec(path) ?? [];
  if (server === "." || server === "?") return [`\\\\${server}`, path.slice(3)];
  if (whole) return [`\\\\${server}\\${share}`, path.slice(whole.length) || "\\"];
  return DRIVE.test(path) ? [path.slice(0, 2), path.slice(2)] : ["", path];
}

function isAbsolute(path) {
  return /^(?:[a-z]:)?[\\/]/i.test(expectString(path, "path"));
}

function normalize(path) {
  let [device, rest] = splitDevice(expectString(path, "path"));
  const reserved = RESERVED_NAME.exec(device.length === 3 ? rest.slice(1) : path)?.[0];
  if (reserved) {
    rest = rest.slice(reserved.length + (device ? 1 : 0));
    device = device ? `\\\\?\\${reserved}` : reserved;
  }
  const isRooted = reserved ? device !== reserved : isSeparator(rest[0]);
  let tail = namesIn(rest, isRooted).join("\\") || (isRooted ? "" : ".");
  if (tail && isSeparator(path.at(-1))) tail += "\\";
  // What was relative must not come to look like a drive or a device.
  const isMistakable = !isRooted && !device && (DRIVE.test(tail) || /:(?:[\\/]|$)/.test(path));
  const prefix = isMistakable || (reserved && !isRooted) ? ".\\" : "";
  return `${prefix}${device}${isRooted ? "\\" : ""}${tail}`;
}

/** Windows keeps a working folder for each drive. */
function cwdOn(device) {
  const process = require("node/process");
  const folder = (device && process.env[`=${device}`]) || process.cwd();
  const isElsewhere =
    folder[2] === "\\" && folder.slice(0, 2).toLowerCase() !== device.toLowerCase();
  return device && isElsewhere ? `${device}\\` : folder;
}

function resolve(...paths) {
  let [device, tail, isRooted] = ["", "", false];
  for (let i = paths.length - 1; i >= -1 && !(isRooted && device); i--) {
    const path = i < 0 ? cwdOn(device) : expectString(paths[i], `paths[${i}]`);
    const [itsDevice, rest] = splitDevice(path);
    if (!path || (device && itsDevice && device.toLowerCase() !== itsDevice.toLowerCase()))
      continue;
    device ||= itsDevice;
    if (!isRooted) [tail, isRooted] = [`${rest}\\${tail}`, isSeparator(rest[0])];
  }
  return `${device}${isRooted ? "\\" : ""}${namesIn(tail, isRooted).join("\\")}` || ".";
}

function join(...paths) {
  const parts = paths.filter((path) => expectString(path, "path"));
  const joined = parts.join("\\");
  // Only the first part can make it a share.
  const path = /^[\\/]{2}[^\\/]/.test(parts[0]) ? joined : joined.replace(/^[\\/]{2,}/, "\\");
  const hasReserved = path.split("\\").some((name) => RESERVED_NAME.test(name));
  return hasReserved ? path.replaceAll("/", "\\") : normalize(path);
}

function relative(from, to) {
  const start = resolve(expectString(from, "from"));
  const end = resolve(expectString(to, "to"));
  const [starts, ends] = [start, end].map((path) => namesIn(path, true));
  const fold = (name) => name.toLowerCase();
  const hasDevice = splitDevice(start)[0] || splitDevice(end)[0];
  if (hasDevice && fold(starts[0] ?? "") !== fold(ends[0] ?? "")) return end;
  return route(starts, ends, fold).join("\\");
}

function toNamespacedPath(path) {
  if (typeof path !== "string" || path === "") return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

module.exports = definePath(
  { sep: "\\", delimiter: ";", isAbsolute, join, normalize, relative, resolve, toNamespacedPath },
  {
    separators: "\\/",
    rootLength: (path) => ROOT.exec(path)[0].length,
    driveLength: (path) => (DRIVE.test(path) ? 2 : 0),
  },
);
