// https://fetch.spec.whatwg.org/#scheme-fetch, for the URLs that need no network.
"use strict";

const { percentDecode } = require("web/bindings/mime");
const { Body, decode } = require("web/fetch/body");

/** https://fetch.spec.whatwg.org/#data-url-processor */
function readData(url) {
  const [, header, data] = /^data:([^,]*),(.*)/s.exec(url) ?? [];
  if (header === undefined) throw new Error("failed to fetch the data URL");
  let type = header.trim().replace(/; *base64$/i, "");
  let bytes = percentDecode(data);
  if (type !== header.trim()) bytes = Uint8Array.fromBase64(decode(bytes));
  if (type.startsWith(";")) type = `text/plain${type}`;
  const [essence, ...parameters] = type.split(";").map((part) => part.trim());
  const isValid = /^[^\s/]+\/[^\s/]+$/.test(essence);
  type = isValid
    ? [essence.toLowerCase(), ...parameters.filter(Boolean)].join(";")
    : "text/plain;charset=US-ASCII";
  return { headers: [["content-type", type]], body: new Body(bytes) };
}

function readBlob(url, { method, blob }) {
  if (method !== "GET" || !blob) throw new Error(`there is no Blob to ${method} at ${url}`);
  const headers = [
    ["content-length", `${blob.size}`],
    ["content-type", blob.type],
  ];
  return { headers, body: new Body(blob) };
}

function respondTo(request) {
  const url = request.url.replace(/#.*/s, "");
  const protocol = url.slice(0, url.indexOf(":") + 1);
  if (protocol !== "data:" && protocol !== "blob:") throw new Error(`unknown scheme ${protocol}`);
  return {
    url,
    statusText: "OK",
    ...(protocol === "data:" ? readData(url) : readBlob(url, request)),
  };
}

module.exports = { respondTo };
