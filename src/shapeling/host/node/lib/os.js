// https://nodejs.org/api/os.html
"use strict";

const binding = require("node/bindings/os");
const process = require("node/process");
const { unsupported } = require("support/errors");
const { expectInt32, expectInteger } = require("support/expect");
const { defineLazy } = require("support/tools");

const isWindows = process.platform === "win32";
const ROOT = isWindows ? "C:\\" : "/";

function tmpdir() {
  const { env } = process;
  if (isWindows) {
    const folder = env.TEMP || env.TMP || `${env.SystemRoot || env.windir || "C:\\Windows"}\\temp`;
    return folder.replace(/(?<=[^:])\\$/, "");
  }
  return (env.TMPDIR || env.TMP || env.TEMP || "/tmp").replace(/(?<=.)\/$/, "");
}

/** A script that may not know gets the root, since packages ask as they load. */
function homedir() {
  return process.env[isWindows ? "USERPROFILE" : "HOME"] ?? binding.user()?.homedir ?? ROOT;
}

function userInfo(options) {
  const username = process.env[isWindows ? "USERNAME" : "USER"] ?? "unknown";
  const user = binding.user() ?? { uid: -1, gid: -1, username, homedir: homedir(), shell: null };
  if (options?.encoding === "buffer") {
    const { Buffer } = require("node/buffer");
    for (const key of ["username", "homedir", "shell"]) user[key] &&= Buffer.from(user[key]);
  }
  return Object.setPrototypeOf(user, null);
}

function cpus() {
  return Array.from({ length: binding.cpuCount() }, () => ({
    model: binding.uname().machine,
    speed: 0,
    times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
  }));
}

/** Only the loopback, which gives nothing away. */
function networkInterfaces() {
  const [address, netmask, mac] = ["127.0.0.1", "255.0.0.0", "00:00:00:00:00:00"];
  return { lo: [{ address, netmask, family: "IPv4", mac, internal: true, cidr: `${address}/8` }] };
}

function expectThisProcess(pid, feature) {
  if (expectInt32(pid, "pid") !== 0 && pid !== process.pid) {
    throw unsupported(`${feature} for another process`);
  }
}

function getPriority(pid = 0) {
  expectThisProcess(pid, "os.getPriority");
  return binding.getPriority();
}

function setPriority(pid, priority) {
  if (priority === undefined) [pid, priority] = [0, pid];
  expectThisProcess(pid, "os.setPriority");
  binding.setPriority(expectInteger(priority, "priority", -20, 19));
}

function createConstants() {
  const bare = (members) => Object.setPrototypeOf(members, null);
  return bare({
    UV_UDP_REUSEADDR: 4,
    dlopen: bare(binding.dlopenConstants()),
    errno: bare(binding.errnoConstants()),
    signals: Object.freeze(bare(binding.signalConstants())),
    priority: bare({
      PRIORITY_LOW: 19,
      PRIORITY_BELOW_NORMAL: 10,
      PRIORITY_NORMAL: 0,
      PRIORITY_ABOVE_NORMAL: -7,
      PRIORITY_HIGH: -14,
      PRIORITY_HIGHEST: -20,
    }),
  });
}

const facts = {
  arch: () => process.arch,
  availableParallelism: () => binding.cpuCount(),
  endianness: () => binding.endianness,
  freemem: () => binding.memory("SC_AVPHYS_PAGES"),
  homedir,
  hostname: () => binding.hostname(),
  machine: () => binding.uname().machine,
  platform: () => process.platform,
  release: () => binding.uname().release,
  tmpdir,
  totalmem: () => binding.memory("SC_PHYS_PAGES"),
  type: () => binding.uname().type,
  uptime: () => binding.uptime(),
  version: () => binding.uname().version,
};
// As in Node, `${os.tmpdir}` works without the call.
for (const read of Object.values(facts)) read[Symbol.toPrimitive] = () => read();

const loadavg = () => binding.loadAverage();
const readOnly = (value) => ({ value, enumerable: true, configurable: true });

module.exports = Object.defineProperties(
  defineLazy(
    { ...facts, cpus, getPriority, loadavg, networkInterfaces, setPriority, userInfo },
    { constants: createConstants },
  ),
  { EOL: readOnly(isWindows ? "\r\n" : "\n"), devNull: readOnly(binding.devNull) },
);
