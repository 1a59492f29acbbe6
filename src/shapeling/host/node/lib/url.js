// https://nodejs.org/api/url.html
"use strict";

const web = require("web");
const { fileURLToPath, fileURLToPathBuffer, pathToFileURL } = require("node/url/files");
const { invalidArgType, missingArgs } = require("support/errors");
const { expectObject } = require("support/expect");
const { defineLazy } = require("support/tools");

const legacy = () => require("node/url/legacy");
const toUnicode = (domain) => require("node/punycode").toUnicode(domain);

function domainToASCII(domain) {
  if (arguments.length === 0) throw missingArgs("domain");
  return /[:@]/.test(`${domain}`.replace(/^\[.*\]$/, ""))
    ? ""
    : (web.URL.parse(`ws://${domain}`)?.hostname ?? "");
}

function domainToUnicode(...args) {
  return toUnicode(domainToASCII(...args));
}

function formatURL(url, options = {}) {
  const { auth = true, fragment = true, search = true, unicode } = expectObject(options, "options");
  const copy = new web.URL(url.href);
  if (!auth) copy.username = copy.password = "";
  if (!fragment) copy.hash = "";
  if (!search) copy.search = "";
  const { href, hostname, username, password } = copy;
  if (!unicode || !hostname) return href;
  const start = href.indexOf(username || password ? "@" : "//");
  return href.slice(0, start) + href.slice(start).replace(hostname, () => toUnicode(hostname));
}

function format(url, options) {
  if (url instanceof web.URL) return formatURL(url, options || undefined);
  if (typeof url === "string") return legacy().parse(url).format();
  if (typeof url === "object" && url !== null) return legacy().Url.prototype.format.call(url);
  throw invalidArgType("urlObject", ["Object", "string"], url);
}

function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } =
    expectObject(url, "url");
  const options = {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.[0] === "[" ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ""}${search || ""}`,
    href,
  };
  if (port !== "") options.port = Number(port);
  if (username || password) options.auth = [username, password].map(decodeURIComponent).join(":");
  return options;
}

module.exports = defineLazy(
  {
    domainToASCII,
    domainToUnicode,
    fileURLToPath,
    fileURLToPathBuffer,
    format,
    pathToFileURL,
    urlToHttpOptions,
  },
  {
    URL: () => web.URL,
    URLSearchParams: () => web.URLSearchParams,
    Url: () => legacy().Url,
    parse: () => legacy().parse,
    resolve: () => legacy().resolve,
    resolveObject: () => legacy().resolveObject,
  },
);
