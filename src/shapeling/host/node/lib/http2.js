// https://nodejs.org/api/http2.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

const constants = { NGHTTP2_NO_ERROR: 0, NGHTTP2_CANCEL: 8 };
for (const name of ":status :method :authority :scheme :path content-type content-length".split(
  " ",
)) {
  constants[`HTTP2_HEADER_${name.replace(":", "").replace("-", "_").toUpperCase()}`] = name;
}

module.exports = withAbsent(
  "http2",
  { constants, sensitiveHeaders: Symbol("sensitiveHeaders") },
  `Http2ServerRequest Http2ServerResponse connect createSecureServer createServer
  getDefaultSettings getPackedSettings getUnpackedSettings`,
);
