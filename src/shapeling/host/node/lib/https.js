// https://nodejs.org/api/https.html, without sockets. `fetch` makes requests.
"use strict";

const { withAbsent } = require("node/absent");
const http = require("node/http");

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  http.Agent.call(this, options);
}
Object.setPrototypeOf(Agent.prototype, http.Agent.prototype);
Object.assign(Agent.prototype, { defaultPort: 443, protocol: "https:" });

module.exports = withAbsent(
  "https",
  { Agent, globalAgent: new Agent() },
  "Server createServer get request",
);
