// https://nodejs.org/api/v8.html: the parts that do not need V8 itself.
"use strict";

const { withAbsent } = require("node/absent");

/** As in `process.memoryUsage`, the process's size stands for the heap's. */
function getHeapStatistics() {
  const used = require("node/process").memoryUsage.rss();
  const limit = require("node/os").totalmem();
  return {
    total_heap_size: used,
    total_physical_size: used,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: 0,
    external_memory: 0,
  };
}

const members = {
  deserialize: (buffer) => require("node/v8/reader").deserialize(buffer),
  getHeapStatistics,
  serialize: (value) => require("node/v8/writer").serialize(value),
  startupSnapshot: { isBuildingSnapshot: () => false },
};

module.exports = withAbsent(
  "v8",
  members,
  `DefaultDeserializer DefaultSerializer Deserializer Serializer cachedDataVersionTag
  getHeapSnapshot getHeapSpaceStatistics setFlagsFromString writeHeapSnapshot`,
);
