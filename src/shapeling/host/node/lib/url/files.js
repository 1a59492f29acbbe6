// Between paths and `file:` URLs.
"use strict";

const web = require("web");
const { platform } = require("node/bindings/process");
const { codedError, invalidArgType, invalidArgValue } = require("support/errors");
const { expectString } = require("support/expect");

const isForWindows = (options) => options?.windows ?? platform === "win32";

/** Also one that a package has made, but not the result of `url.parse`. */
function isURL(value) {
  return Boolean(
    value?.href && value.protocol && value.auth === undefined && value.path === undefined,
  );
}

function invalidPath(problem, input) {
  return codedError(TypeError, "ERR_INVALID_FILE_URL_PATH", `File URL path ${problem}`, { input });
}

function toFileURL(given) {
  if (typeof given !== "string" && !isURL(given)) {
    throw invalidArgType("path", ["string", "URL"], given);
  }
  const url = typeof given === "string" ? new web.URL(given) : given;
  if (url.protocol === "file:") return url;
  throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
}

/** The path, with its escapes still in it. */
function escapedPath(url, isWindows) {
  const { hostname, pathname } = url;
  if (!isWindows) {
    if (hostname === "") return pathname;
    const message = `File URL host must be "localhost" or empty on ${platform}`;
    throw codedError(TypeError, "ERR_INVALID_FILE_URL_HOST", message);
  }
  const path = pathname.replaceAll("/", "\\");
  if (hostname !== "") return `\\\\${require("node/punycode").toUnicode(hostname)}${path}`;
  if (!/^\\[a-z](?::|%3a)/i.test(path)) throw invalidPath("must be absolute", url);
  return path.slice(1);
}

function fileURLToPath(given, options) {
  const [url, isWindows] = [toFileURL(given), isForWindows(options)];
  if ((isWindows ? /%2f|%5c/i : /%2f/i).test(url.pathname)) {
    throw invalidPath(`must not include encoded ${isWindows ? "\\ or /" : "/"} characters`, url);
  }
  return decodeURIComponent(escapedPath(url, isWindows));
}

function fileURLToPathBuffer(given, options) {
  const path = escapedPath(toFileURL(given), isForWindows(options));
  return require("node/querystring").unescapeBuffer(path);
}

/** What the URL parser would drop, or take for more than a character of a name. */
function escapePath(path) {
  return path.replace(/[\0-\x20%#?[\\\]^|~]/g, (character) => {
    return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  });
}

function splitShare(path) {
  const [, host, rest] = /^\\\\(?:\?\\UNC\\)?([^\\]*)(.*)/s.exec(path);
  if (rest === "") throw invalidArgValue("path", path, "Missing UNC resource path");
  if (host === "") throw invalidArgValue("path", path, "Empty UNC servername");
  return host === "?" ? ["", rest] : [host, rest];
}

function pathToFileURL(given, options) {
  const isWindows = isForWindows(options);
  const path = require(isWindows ? "node/path/win32" : "node/path/posix");
  const isShare = (text) => isWindows && text.startsWith("\\\\");
  const resolved = isShare(expectString(given, "path")) ? given : path.resolve(given);
  const [host, local] = isShare(resolved) ? splitShare(resolved) : ["", resolved];
  let rest = isWindows ? local.replaceAll("\\", "/") : local;
  if ((given.endsWith("/") || given.endsWith(path.sep)) && !rest.endsWith("/")) rest += "/";
  const url = new web.URL(`file:///${escapePath(rest.replace(/^\//, ""))}`);
  return host ? new web.URL(`file://${host}${url.pathname}`) : url;
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isURL, pathToFileURL };
