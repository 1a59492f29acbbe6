// https://nodejs.org/api/https.html: the client, over the same connections as `fetch`.
"use strict";

const { withAbsent } = require("node/absent");
const http = require("node/http");

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  http.Agent.call(this, options);
}
Object.setPrototypeOf(Agent.prototype, http.Agent.prototype);
Object.assign(Agent.prototype, { defaultPort: 443, protocol: "https:" });

function request(...args) {
  return require("node/http/client").request(https.globalAgent, args);
}

const https = {
  Agent,
  get: (...args) => request(...args).end(),
  globalAgent: new Agent(),
  request,
};

module.exports = withAbsent("https", https, "Server createServer");
