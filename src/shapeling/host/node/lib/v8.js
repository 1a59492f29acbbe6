// https://nodejs.org/api/v8.html, which only loads.
"use strict";

const { withAbsent } = require("node/absent");

module.exports = withAbsent(
  "v8",
  { startupSnapshot: { isBuildingSnapshot: () => false } },
  `DefaultDeserializer DefaultSerializer Deserializer Serializer cachedDataVersionTag
  deserialize getHeapSnapshot getHeapSpaceStatistics getHeapStatistics serialize
  setFlagsFromString writeHeapSnapshot`,
);
