// https://webassembly.github.io/spec/web-api/#compile-a-potential-webassembly-response
"use strict";

const { codedError, invalidArgType } = require("support/errors");
const { Response } = require("web/fetch/response");

const refusal = (problem) =>
  codedError(TypeError, "ERR_WEBASSEMBLY_RESPONSE", `WebAssembly response ${problem}`);

exports.readModule = async (source) => {
  const response = await source;
  if (!(response instanceof Response)) {
    throw invalidArgType("source", ["Response", "Promise resolving to Response"], response);
  }
  const type = response.headers.get("Content-Type");
  if (type?.toLowerCase() !== "application/wasm") {
    throw refusal(`has unsupported MIME type '${type}'`);
  }
  if (!response.ok) throw refusal(`has status code ${response.status}`);
  if (response.bodyUsed) throw refusal("body has already been used");
  return response.arrayBuffer();
};
