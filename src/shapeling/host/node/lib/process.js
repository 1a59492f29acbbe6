// https://nodejs.org/api/process.html
"use strict";

const binding = require("node/bindings/process");
const EventEmitter = require("node/events");
const { invalidArgValue, outOfRange, unsupported } = require("support/errors");
const { expectBoolean, expectFunction, expectString } = require("support/expect");
const { expectArray, expectNumber, expectObject, expectUint32 } = require("support/expect");
const { defineHidden, defineLazy, nextTick } = require("support/tools");

// The release of Node whose behaviour the library follows, with its V8.
const NODE_VERSION = "25.8.1";
const V8_VERSION = "14.1.0";
const ADDON_VERSION = 141;

const facts = binding.describe();

const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
const process = new Process();
EventEmitter.call(process);
defineHidden(process, Symbol.toStringTag, "process");
module.exports = process;

function hrtime(since) {
  let elapsed = binding.nanoseconds();
  if (since !== undefined) {
    if (expectArray(since, "time").length !== 2) throw outOfRange("time", 2, since.length);
    elapsed -= BigInt(since[0]) * 1_000_000_000n + BigInt(since[1]);
  }
  return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
}
hrtime.bigint = () => binding.nanoseconds();

function cpuUsage(previous) {
  const [user, system] = binding.cpuSeconds().map((seconds) => Math.round(seconds * 1e6));
  if (!previous) return { user, system };
  expectObject(previous, "prevValue");
  const [userBefore, systemBefore] = ["user", "system"].map((key) => {
    const time = expectNumber(previous[key], `prevValue.${key}`);
    if (time >= 0 && time <= Number.MAX_SAFE_INTEGER) return time;
    throw invalidArgValue(`prevValue.${key}`, time, "is invalid", RangeError);
  });
  return { user: user - userBefore, system: system - systemBefore };
}

/** Scripts' objects share Python's heap, so the process's size stands for each figure. */
function memoryUsage() {
  const rss = binding.residentSize();
  return { rss, heapTotal: rss, heapUsed: rss, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => binding.residentSize();

function umask(mask) {
  if (mask === undefined) {
    const current = binding.swapUmask(0o077);
    binding.swapUmask(current);
    return current;
  }
  if (typeof mask === "string") {
    if (!/^[0-7]+$/.test(mask)) {
      throw invalidArgValue("mask", mask, "must be a 32-bit unsigned integer or an octal string");
    }
    mask = parseInt(mask, 8);
  }
  return binding.swapUmask(expectUint32(mask, "mask") & 0o777);
}

Object.assign(process, {
  title: "shapeling",
  version: `v${NODE_VERSION}`,
  versions: defineLazy(
    {
      node: NODE_VERSION,
      v8: V8_VERSION,
      modules: `${ADDON_VERSION}`,
      shapeling: facts.engineVersion,
    },
    { openssl: binding.opensslVersion },
  ),
  arch: facts.arch,
  platform: binding.platform,
  release: { name: "node" },
  // The second tells packages that all encodings are known.
  config: { variables: { node_module_version: ADDON_VERSION, v8_enable_i18n_support: 1 } },
  features: { debug: false, inspector: false, require_module: true, tls: false, typescript: false },
  pid: facts.pid,
  ppid: facts.ppid,
  argv: facts.argv,
  argv0: facts.argv[0],
  execArgv: [],
  execPath: facts.argv[0],
  allowedNodeEnvironmentFlags: new Set(),
  sourceMapsEnabled: false,
  hrtime,
  cpuUsage,
  memoryUsage,
  umask,
  uptime: () => binding.uptime(),
  cwd: () => binding.cwd(),
  chdir(directory) {
    binding.chdir(expectString(directory, "directory"));
  },
  nextTick(callback, ...args) {
    nextTick(expectFunction(callback, "callback"), ...args);
  },
  emitWarning(warning, type, code, origin) {
    require("node/process/warnings").emitWarning(warning, type, code, origin ?? this?.emitWarning);
  },
  getBuiltinModule(id) {
    return require("node/bindings/module").builtinModule(expectString(id, "id"));
  },
  loadEnvFile(path = ".env") {
    const variables = require("node/util").parseEnv(require("node/fs").readFileSync(path, "utf8"));
    for (const name of Object.keys(variables)) process.env[name] ??= variables[name];
  },
  setSourceMapsEnabled(enabled) {
    expectBoolean(enabled, "enabled"); // It is a wish: a trace may keep its generated positions.
  },
  openStdin: () => process.stdin.resume(),
  _rawDebug(...args) {
    binding.writeText(2, `${require("node/util").format(...args)}\n`);
  },
  availableMemory: () => require("node/os").freemem(),
  constrainedMemory: () => 0,
  ref: (target) => void (target?.[Symbol.for("nodejs.ref")] ?? target?.ref)?.call(target),
  unref: (target) => void (target?.[Symbol.for("nodejs.unref")] ?? target?.unref)?.call(target),
  ...require("node/process/ending").install(process),
});

if (binding.platform !== "win32") {
  for (const id of ["uid", "euid", "gid", "egid"]) process[`get${id}`] = () => binding.identity(id);
}
for (const name of ["abort", "binding", "dlopen", "execve", "kill", "setgid", "setuid"]) {
  process[name] = () => {
    throw unsupported(`process.${name}`);
  };
}

defineLazy(process, {
  env: () => require("node/process/env"),
  mainModule: () => require("node/bindings/module").mainModule(),
  stdin: () => require("node/process/stdio").stdin,
  stdout: () => require("node/process/stdio").stdout,
  stderr: () => require("node/process/stdio").stderr,
});

process.on("warning", (warning) => require("node/process/warnings").print(warning));
