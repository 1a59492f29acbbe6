// The operations that open, read and write files.
"use strict";

const { buffer, endIfAborted, toDescriptor, toFlags, toMode } = require("node/fs/arguments");
const { toOptions, toPath } = require("node/fs/arguments");
const { toStats } = require("node/fs/stats");
const { awaiting, system } = require("node/fs/steps");
const { codedError, invalidArgType, invalidArgValue, outOfRange } = require("support/errors");
const { expectBoolean, expectInt32, expectInteger, expectView } = require("support/expect");

const MAX_FILE_SIZE = 2 ** 31 - 1;
const CHUNK_SIZE = 1 << 16;
const DEFAULT_READ_SIZE = 16384;

const isDescriptor = (value) => value === (value | 0);
const isOptions = (value) => typeof value === "object";
const bytesOf = (view, offset = 0, length = view.byteLength) =>
  new Uint8Array(view.buffer, view.byteOffset + offset, length);
const asBuffer = (bytes) => buffer().from(bytes.buffer, bytes.byteOffset, bytes.length);

function toReadPosition(position, length) {
  if (position == null) return -1;
  if (typeof position === "number") return expectInteger(position, "position", -1);
  if (typeof position !== "bigint")
    throw invalidArgType("position", ["integer", "bigint"], position);
  const most = 2n ** 63n - 1n - BigInt(length);
  if (position >= -1n && position <= most) return position;
  throw outOfRange("position", `>= -1 && <= ${most}`, position);
}

const toPosition = (position) =>
  (Number.isSafeInteger(position) || typeof position === "bigint") && position >= 0 ? position : -1;

function expectOptions(options) {
  if (options != null && (!isOptions(options) || Array.isArray(options))) {
    throw invalidArgType("options", "Object", options);
  }
  return options ?? {};
}

/** `read` takes a buffer and three numbers, a buffer and options, options alone, or nothing. */
function readArguments(args) {
  if (args.length > 2 || (args.length === 2 && typeof args[1] === "number")) return args;
  const hasBuffer = args.length === 2 || ArrayBuffer.isView(args[0]);
  const options = expectOptions(args[hasBuffer ? 1 : 0]);
  const { buffer: view = hasBuffer ? undefined : buffer().alloc(DEFAULT_READ_SIZE) } = hasBuffer
    ? { buffer: args[0] }
    : options;
  return [view, options.offset, options.length, options.position];
}

function* read(fd, view, offset, length, position) {
  toDescriptor(fd);
  expectView(view);
  const start = expectInteger(offset ?? 0, "offset", 0);
  const size = (length ?? view.byteLength - start) | 0;
  const from = toReadPosition(position, size);
  if (size === 0) return 0;
  if (view.byteLength === 0)
    throw invalidArgValue("buffer", view, "is empty and cannot be written");
  if (size < 0) throw outOfRange("length", ">= 0", size);
  if (start + size > view.byteLength)
    throw outOfRange("length", `<= ${view.byteLength - start}`, size);
  return yield system.read(fd, bytesOf(view, start, size), from);
}

function* writeBytes(fd, bytes, position) {
  if (fd !== 1 && fd !== 2) return yield system.write(fd, bytes, toPosition(position));
  require("node/bindings/process").write(fd, bytes); // The host hears of it on its own thread.
  return bytes.length;
}

function* write(fd, data, ...rest) {
  toDescriptor(fd);
  if (!ArrayBuffer.isView(data)) {
    const [position, encoding] = rest;
    if (encoding === "hex" && data?.length % 2) {
      throw invalidArgValue("encoding", encoding, `is invalid for data of length ${data.length}`);
    }
    return yield* writeBytes(fd, toBytes(data, encoding, "buffer"), position);
  }
  const options = isOptions(rest[0]) && rest[0];
  const [offset, length, position] = options
    ? [options.offset, options.length, options.position]
    : rest;
  const start = expectInteger(offset ?? 0, "offset", 0);
  if (start > data.byteLength) throw outOfRange("offset", `<= ${data.byteLength}`, start);
  const room = data.byteLength - start;
  const size = typeof length === "number" ? length : room;
  if (size > room) throw outOfRange("length", `<= ${room}`, size);
  if (size < 0) throw outOfRange("length", ">= 0", size);
  return yield* writeBytes(fd, bytesOf(data, start, expectInt32(size, "length", 0)), position);
}

function toBytes(data, encoding, name) {
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  if (typeof data === "string") {
    return buffer().from(data, buffer().isEncoding(encoding) ? encoding : "utf8");
  }
  throw invalidArgType(name, ["string", "Buffer", "TypedArray", "DataView"], data);
}

function expectViews(views) {
  if (Array.isArray(views) && Array.from(views).every(ArrayBuffer.isView)) return views;
  throw invalidArgType("buffers", "ArrayBufferView[]", views);
}

function* readToEnd(fd, signal) {
  const stats = toStats(yield system.fstat(fd));
  const size = stats.isFile() ? stats.size : 0;
  const chunks = [];
  for (let total = 0; ;) {
    if (Math.max(size, total) > MAX_FILE_SIZE) {
      const message = `File size (${Math.max(size, total)}) is greater than 2 GiB`;
      throw codedError(RangeError, "ERR_FS_FILE_TOO_LARGE", message);
    }
    endIfAborted(signal);
    const chunk = new Uint8Array(Math.max(size - total, CHUNK_SIZE));
    const count = yield system.read(fd, chunk, -1);
    if (count === 0) return chunks.length === 1 ? chunks[0] : buffer().concat(chunks);
    chunks.push(count === chunk.length ? chunk : chunk.slice(0, count));
    total += count;
  }
}

/** An operation is aborted in its own time, and not by a throw to its caller. */
function* heed(signal) {
  if (signal?.aborted) yield awaiting();
  endIfAborted(signal);
}

function* readFile(path, options) {
  const { encoding, flag, signal } = toOptions(options);
  const opening = !isDescriptor(path) && system.readSmallFile(toPath(path), toFlags(flag));
  yield* heed(signal);
  let bytes = opening ? yield opening : toDescriptor(path);
  if (typeof bytes === "number") {
    const fd = bytes;
    try {
      bytes = yield* readToEnd(fd, signal);
    } finally {
      if (opening) yield system.close(fd);
    }
  }
  endIfAborted(signal);
  return encoding ? asBuffer(bytes).toString(encoding) : asBuffer(bytes);
}

function writeOptions(options, defaultFlag) {
  const { encoding, flag, flush, mode, signal } = toOptions(options);
  const flags = toFlags(flag || defaultFlag);
  return {
    encoding,
    flags,
    flush: expectBoolean(flush ?? false, "options.flush"),
    mode: toMode(mode, 0o666),
    signal,
  };
}

function* writeWhole(given, data, { encoding, flags, flush, mode, signal }) {
  const bytes = toBytes(data, encoding, "data");
  const path = isDescriptor(given) ? toDescriptor(given) : toPath(given);
  const target = { "/dev/stdout": 1, "/dev/stderr": 2, __proto__: null }[path] ?? path;
  yield* heed(signal);
  if (typeof target === "string") {
    yield system.writeFile(target, flags, mode, bytes, flush);
  } else {
    yield* writeBytes(target, bytes);
    if (flush) yield system.fsync(target, "fsync");
  }
  endIfAborted(signal);
}

const toLength = (length = 0) => Math.max(expectInteger(length, "len"), 0);

const operations = {
  *open(path, flags, mode) {
    return yield system.open(toPath(path), toFlags(flags), toMode(mode, 0o666));
  },
  *close(fd) {
    yield system.close(toDescriptor(fd));
  },
  read,
  write,
  *readv(fd, views, position) {
    toDescriptor(fd);
    const all = new Uint8Array(expectViews(views).reduce((sum, view) => sum + view.byteLength, 0));
    const count = yield system.read(fd, all, toPosition(position));
    let start = 0;
    for (const view of views) {
      bytesOf(view).set(all.subarray(start, Math.min((start += view.byteLength), count)));
    }
    return count;
  },
  *writev(fd, views, position) {
    toDescriptor(fd);
    const bytes = buffer().concat(expectViews(views).map((view) => bytesOf(view)));
    return views.length === 0 ? 0 : yield* writeBytes(fd, bytes, position);
  },
  readFile,
  writeFile: (path, data, options) => writeWhole(path, data, writeOptions(options, "w")),
  appendFile: (path, data, options) => writeWhole(path, data, writeOptions(options, "a")),
  *fsync(fd) {
    yield system.fsync(toDescriptor(fd), "fsync");
  },
  *fdatasync(fd) {
    yield system.fsync(toDescriptor(fd), "fdatasync");
  },
  *ftruncate(fd, length) {
    const size = toLength(length);
    yield system.ftruncate(toDescriptor(fd), size);
  },
  *truncate(path, length) {
    const size = toLength(length);
    const fd = yield* operations.open(path, require("node/fs/constants").O_WRONLY);
    try {
      yield system.ftruncate(fd, size);
    } finally {
      yield system.close(fd);
    }
  },
};

module.exports = { operations, readArguments, writeOptions };
