// `url.resolve`: https://www.rfc-editor.org/rfc/rfc3986#section-5.2, with the legacy API's leniency.
"use strict";

function copy(target, source, fields) {
  for (const field of fields.split(" ")) target[field] = source[field];
}

function removeDots(path, isRooted, mayClimb = !isRooted) {
  const names = path.replace(/^\//, "").split("/");
  const kept = [];
  for (const name of names) {
    if (name === ".") continue;
    if (name !== "..") kept.push(name);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (mayClimb) kept.push(name);
  }
  if (/^\.\.?$/.test(names.at(-1))) kept.push("");
  return `${isRooted ? "/" : ""}${kept.join("/")}`;
}

function merge(base, path) {
  return path[0] === "/" ? path : base.slice(0, base.lastIndexOf("/") + 1) + path;
}

/** In such as `mailto:a@b` there are no slashes, and what was taken for a host starts the path. */
function followOpaque(url, reference) {
  const asPath = ({ auth, host, pathname }) =>
    `${auth ? `${auth}@` : ""}${host ?? ""}${pathname ?? ""}`;
  const merged = reference.protocol ? asPath(reference) : merge(asPath(url), reference.pathname);
  const path = removeDots(merged, merged[0] === "/", false);
  const keptAuth = reference.protocol ? null : url.auth;
  const [, auth = keptAuth, host, pathname] = /^(?:([^/@]+)@)?([^/]*)(.*)/s.exec(path);
  Object.assign(url, { auth, host, hostname: host, port: null, pathname: pathname || null });
  url.slashes ||= reference.slashes;
}

function changeProtocol(url, reference, isSlashed) {
  const { auth } = url;
  Object.assign(url, reference);
  if (!isSlashed(reference.protocol) || reference.host || reference.protocol === "file:") return;
  // The slashes were left out, as in "http:example.com/a".
  const [, host, pathname] = /^\/*([^/]*)(.*)/s.exec(reference.pathname ?? "");
  Object.assign(url, { auth, host, hostname: host, pathname: pathname || "/", slashes: true });
}

/** Changes `url`, which is a copy of the base, to where the reference leads. */
function follow(url, reference, isSlashed) {
  url.hash = reference.hash;
  if (reference.href === "") return;
  if (reference.slashes && !reference.protocol) {
    Object.assign(url, reference, { protocol: url.protocol });
    if (isSlashed(url.protocol) && url.hostname) url.pathname ??= "/";
    return;
  }
  if (reference.protocol && reference.protocol !== url.protocol) {
    changeProtocol(url, reference, isSlashed);
    return;
  }
  const hasPath = reference.pathname !== null || reference.host !== null;
  if (hasPath || reference.search !== null) copy(url, reference, "search query");
  if (!hasPath) return;
  if (url.protocol && !isSlashed(url.protocol) && !url.slashes) {
    followOpaque(url, reference);
    return;
  }
  if (reference.host !== null) {
    if (reference.auth || reference.host !== url.host) url.auth = reference.auth;
    copy(url, reference, "host hostname port pathname");
  } else {
    url.pathname = merge(url.pathname ?? "", reference.pathname);
  }
  url.pathname &&= removeDots(url.pathname, url.pathname[0] === "/" || Boolean(url.host));
  url.slashes ||= reference.slashes;
}

module.exports = { follow };
