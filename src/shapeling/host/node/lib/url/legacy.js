// https://nodejs.org/api/url.html#legacy-url-api
"use strict";

const querystring = require("node/querystring");
const { codedError, invalidArgValue } = require("support/errors");
const { expectString } = require("support/expect");

const FIELDS = "protocol slashes auth host port hostname hash search query pathname path href";
const SLASHED_PROTOCOL = /^(?:https?|ftp|gopher|file|wss?):?$/;
const OUTER_SPACE = /^[\0- \xa0\ufeff]+|(?<![\0- \xa0\ufeff])[\0- \xa0\ufeff]+$/g;
const NEVER_IN_HOST = /[\0\t\n\r #%/:<>?@[\\\]^|]/;
const NEVER_IN_IPV6 = /[\0\t\n\r #%/<>?@\\^|]/;
const ENDS_HOST = /[ "%';<>\\^`{|}]/;
const ESCAPED = /[\t\n\r "'<>\\^`{|}]/g;

const invalidURL = (input) => codedError(TypeError, "ERR_INVALID_URL", "Invalid URL", { input });
const percent = (character) => (character === "'" ? "%27" : encodeURIComponent(character));

function splitAt(text, index) {
  return index < 0 ? [text, ""] : [text.slice(0, index), text.slice(index)];
}

function toASCII(hostname) {
  if (!/\P{ASCII}/u.test(hostname)) return hostname;
  return require("node/url").domainToASCII(hostname);
}

/** Fills in what stands between the slashes and the path, and returns the rest. */
function readAuthority(url, text, input) {
  const [whole, afterAuthority] = splitAt(text, text.search(/[#/?]/));
  const authority = whole.replace(/[\t\n\r]/g, "");
  const at = authority.lastIndexOf("@");
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const hostAndMore = authority.slice(at + 1);
  const [host, rest] = splitAt(hostAndMore, hostAndMore.search(ENDS_HOST));
  url.host = host;
  url.parseHost();

  const given = url.hostname ?? "";
  const isIPv6 = given.startsWith("[") && given.endsWith("]");
  if (!isIPv6 && given.includes(":")) throw invalidArgValue("url", input, "Invalid port in url");
  let hostname = given.length > 255 ? "" : given.toLowerCase();
  if (hostname !== "") {
    if (!isIPv6) hostname = toASCII(hostname);
    if (!hostname || (isIPv6 ? NEVER_IN_IPV6 : NEVER_IN_HOST).test(hostname))
      throw invalidURL(input);
  }
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = isIPv6 ? hostname.slice(1, -1) : hostname;
  const remainder = rest + afterAuthority;
  return isIPv6 && remainder[0] !== "/" ? `/${remainder}` : remainder;
}

function readPath(url, text, parsesQuery) {
  const [beforeHash, hash] = splitAt(text, text.indexOf("#"));
  const [pathname, search] = splitAt(beforeHash, beforeHash.indexOf("?"));
  url.hash = hash || null;
  url.search = search || null;
  url.query = parsesQuery ? querystring.parse(search.slice(1)) : search ? search.slice(1) : null;
  url.pathname = pathname || (SLASHED_PROTOCOL.test(url.protocol) && url.hostname ? "/" : null);
}

function finish(url) {
  url.path = `${url.pathname ?? ""}${url.search ?? ""}` || null;
  url.href = url.format();
  return url;
}

function formatHost({ auth, host, hostname, port }) {
  const user = auth ? `${querystring.escape(auth).replaceAll("%3A", ":")}@` : "";
  if (host) return user + host;
  if (!hostname) return "";
  const isBare = hostname.includes(":") && !/^\[.*\]$/.test(hostname);
  return `${user}${isBare ? `[${hostname}]` : hostname}${port ? `:${port}` : ""}`;
}

const prefixed = (sign, text) => (text && text[0] !== sign ? sign + text : text);

function Url() {
  for (const field of FIELDS.split(" ")) this[field] = null;
}

Url.prototype.parse = function parse(input, parsesQuery, slashesDenoteHost) {
  const trimmed = expectString(input, "url").replace(OUTER_SPACE, "");
  const [head, tail] = splitAt(trimmed, trimmed.search(/[?#]/));
  let rest = head.replaceAll("\\", "/") + tail;

  // A bare path is left as it is.
  if (!slashesDenoteHost && !head.includes("@") && /^\/\/?(?!\/)[^#\s]*$/.test(rest)) {
    readPath(this, rest, parsesQuery);
    return Object.assign(this, { path: rest, href: rest });
  }
  const protocol = /^[a-z0-9.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  this.protocol = protocol;
  rest = rest.slice(protocol?.length);
  if (protocol !== "javascript:") {
    const mayHaveHost = slashesDenoteHost || protocol || /^\/\/[^@/]+@[^@/]/.test(rest);
    if (mayHaveHost && rest.startsWith("//")) [this.slashes, rest] = [true, rest.slice(2)];
    if (this.slashes || (protocol && !SLASHED_PROTOCOL.test(protocol))) {
      rest = readAuthority(this, rest, input);
    }
    rest = rest.replace(ESCAPED, percent);
  }
  readPath(this, rest, parsesQuery);
  return finish(this);
};

Url.prototype.parseHost = function parseHost() {
  const [host, port] = splitAt(this.host, this.host.search(/:\d*$/));
  if (port.length > 1) this.port = port.slice(1);
  if (host) this.hostname = host;
};

Url.prototype.format = function format() {
  let protocol = this.protocol || "";
  if (protocol && !protocol.endsWith(":")) protocol += ":";
  let pathname = (this.pathname || "").replace(/[#?]/g, percent);
  let host = formatHost(this);
  if (this.slashes || (host && SLASHED_PROTOCOL.test(protocol))) {
    [host, pathname] = [`//${host}`, prefixed("/", pathname)];
  } else if (protocol === "file:") {
    host = "//";
  }
  const search = prefixed("?", this.search || querystring.stringify(this.query));
  return `${protocol}${host}${pathname}${search.replaceAll("#", "%23")}${prefixed("#", this.hash || "")}`;
};

Url.prototype.resolve = function resolve(relative) {
  return this.resolveObject(parse(relative, false, true)).format();
};

Url.prototype.resolveObject = function resolveObject(relative) {
  const result = Object.assign(new Url(), this);
  const reference = typeof relative === "string" ? parse(relative, false, true) : relative;
  require("node/url/references").follow(result, reference, (each) => SLASHED_PROTOCOL.test(each));
  return finish(result);
};

function parse(url, parsesQuery, slashesDenoteHost) {
  return url instanceof Url ? url : new Url().parse(url, parsesQuery, slashesDenoteHost);
}

module.exports = {
  Url,
  parse,
  resolve: (from, to) => parse(from, false, true).resolve(to),
  resolveObject: (from, to) => (from ? parse(from, false, true).resolveObject(to) : to),
};
