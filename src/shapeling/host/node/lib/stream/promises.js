// https://nodejs.org/api/stream.html#streams-promises-api
"use strict";

module.exports = {
  finished: require("node/stream/finished").whenFinished,
  pipeline: require("node/stream/pipeline").whenPiped,
};
