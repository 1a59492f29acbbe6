// https://nodejs.org/api/single-executable-applications.html: this is no single executable.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "sea",
  { isSea: () => false },
  "getAsset getAssetAsBlob getAssetKeys getRawAsset",
);
