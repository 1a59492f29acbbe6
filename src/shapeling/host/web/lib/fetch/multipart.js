// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
"use strict";

const web = require("web");

const withCRLF = (text) => text.replace(/\r\n?|\n/g, "\r\n");
const escape = (name) => name.replace(/[\n\r"]/g, encodeURIComponent);
const unescape = (name) => name.replace(/%0A|%0D|%22/gi, decodeURIComponent);

/** A Blob, and its type with the boundary. */
function encodeMultipart(form) {
  const boundary = `----formdata-${web.crypto.randomUUID()}`;
  const parts = [];
  for (const [name, value] of form) {
    parts.push(`--${boundary}\r\nContent-Disposition: form-data; name="${escape(withCRLF(name))}"`);
    if (typeof value === "string") {
      parts.push(`\r\n\r\n${withCRLF(value)}\r\n`);
    } else {
      const type = value.type || "application/octet-stream";
      parts.push(
        `; filename="${escape(value.name)}"\r\nContent-Type: ${type}\r\n\r\n`,
        value,
        "\r\n",
      );
    }
  }
  parts.push(`--${boundary}--\r\n`);
  return [new web.Blob(parts), `multipart/form-data; boundary=${boundary}`];
}

function parseMultipart(bytes, contentType) {
  const form = new web.FormData();
  const decoder = new web.TextDecoder("utf-8", { ignoreBOM: true });
  for (const { name, filename, type, data } of require("web/bindings/mime").splitMultipart(
    bytes,
    contentType,
  )) {
    const value =
      filename === undefined
        ? decoder.decode(data)
        : new web.File([data], unescape(filename), { type });
    form.append(unescape(name), value);
  }
  return form;
}

module.exports = { encodeMultipart, parseMultipart };
