// The kinds of argument that the functions of `fs` share.
"use strict";

const constants = require("node/fs/constants");
const paths = require("node/bindings/paths");
const { AbortError, codedError, invalidArgType, invalidArgValue } = require("support/errors");
const { expectInt32, expectInteger, expectSignal, expectUint32 } = require("support/expect");

const buffer = () => require("node/buffer").Buffer;
const isBytes = (value) => ArrayBuffer.isView(value) && value[Symbol.toStringTag] === "Uint8Array";

/** A path as the bindings take it. */
function toPath(path, name = "path") {
  let text;
  if (typeof path === "string") text = path.toWellFormed();
  else if (isBytes(path)) text = paths.decodePath(path);
  else if (require("node/url/files").isURL(path))
    text = require("node/url/files").fileURLToPath(path);
  else throw invalidArgType(name, ["string", "Buffer", "URL"], path);
  if (!text.includes("\0")) return text;
  const reason = "must be a string, Uint8Array, or URL without null bytes";
  throw invalidArgValue(name, isBytes(path) ? path : text, reason);
}

/** A path from the bindings, in the encoding that a script has asked for. */
function fromPath(path, encoding) {
  if (!encoding || encoding === "utf8") return path.toWellFormed();
  const bytes = buffer().from(paths.encodePath(path));
  return encoding === "buffer" ? bytes : bytes.toString(encoding);
}

const toDescriptor = (fd) => expectInt32(fd, "fd", 0);

function toFlags(flags, fallback = "r") {
  if (typeof flags === "number") return expectInt32(flags, "flags");
  const text = flags ?? fallback;
  if (typeof text !== "string" || !/^(?:[rwa]|rs|sr|as|sa|[wa]x|x[wa])\+?$/.test(text)) {
    throw invalidArgValue("flags", flags);
  }
  const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
  const bits = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };
  const access = text.includes("+") ? O_RDWR : text.includes("r") ? O_RDONLY : O_WRONLY;
  return [...text].reduce((all, letter) => all | bits[letter], access);
}

function toMode(mode, fallback, name = "mode") {
  if (typeof mode !== "string") return expectUint32(mode ?? fallback, name);
  if (/^[0-7]+$/.test(mode)) return expectUint32(parseInt(mode, 8), name);
  throw invalidArgValue(name, mode, "must be a 32-bit unsigned integer or an octal string");
}

/** The bits that `access` or `copyFile` takes. */
function toSmallMode(mode) {
  if (mode == null) return 0;
  if (typeof mode !== "number") {
    throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", "mode must be int32 or null/undefined");
  }
  if (Math.trunc(mode) >= 0 && Math.trunc(mode) <= 7) return Math.trunc(mode);
  const range = Number.isFinite(mode) ? `: >= 0 && <= 7. Received ${mode}` : "";
  throw codedError(RangeError, "ERR_OUT_OF_RANGE", `mode is out of range${range}`);
}

const toOwner = (id, name) => expectInteger(id, name, -1, 2 ** 32 - 1);

function toSeconds(time, name = "time") {
  if (typeof time === "string" && Number.isFinite(+time)) return +time;
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (Object.prototype.toString.call(time) === "[object Date]") return time.getTime() / 1000;
  throw invalidArgType(name, ["Date", "Time in seconds"], time);
}

/** Options that may be given as just an encoding. What they inherit counts too. */
function toOptions(given, defaults = {}) {
  const options = { ...defaults };
  if (typeof given === "string") options.encoding = given;
  else if (typeof given === "object") for (const key in given) options[key] = given[key];
  else if (given !== undefined && typeof given !== "function") {
    throw invalidArgType("options", ["string", "Object"], given);
  }
  const { encoding } = options;
  if (encoding && encoding !== "utf8" && encoding !== "buffer" && !buffer().isEncoding(encoding)) {
    throw invalidArgValue("encoding", encoding, "is invalid encoding");
  }
  expectSignal(options.signal, "options.signal");
  return options;
}

function endIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

/** An error of Node's own that looks like one of the system's. */
function systemError(code, summary, { syscall, errno: name, path, message }) {
  const errno = require("node/os").constants.errno[name];
  const info = { message, path, syscall, errno, code: name };
  const text = `${summary}: ${syscall} returned ${name} (${message}) ${path}`;
  return codedError(Error, code, text, { name: "SystemError", info, errno, syscall, path });
}

module.exports = {
  buffer,
  endIfAborted,
  fromPath,
  isBytes,
  systemError,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toOwner,
  toPath,
  toSeconds,
  toSmallMode,
};
