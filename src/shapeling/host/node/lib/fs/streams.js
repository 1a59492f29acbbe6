// https://nodejs.org/api/fs.html#class-fsreadstream and its twin.
// They are functions, and call `fs` through its properties, since packages wrap both.
"use strict";

const fs = require("node/fs");
const { buffer, toDescriptor, toOptions, toPath } = require("node/fs/arguments");
const { FileHandle } = require("node/fs/file_handle");
const Readable = require("node/stream/readable");
const Writable = require("node/stream/writable");
const { codedError, invalidArgType, invalidThis } = require("support/errors");
const { methodNotImplemented, outOfRange } = require("support/errors");
const { expectBoolean, expectFunction, expectInteger } = require("support/expect");
const { nextTick } = require("support/tools");

const own = Symbol("file"); // { fs, flush, isBusy, whenIdle }

/** What `fs` is to a descriptor, this is to a FileHandle. */
function operationsOn(handle) {
  const adapt =
    (name, count) =>
    (fd, ...args) => {
      const callback = args.pop();
      handle[name](...args).then(
        (result) => nextTick(callback, null, result?.[count], args[0]),
        (error) => nextTick(callback, error, 0, args[0]),
      );
    };
  return {
    close: adapt("close"),
    fsync: adapt("sync"),
    read: adapt("read", "bytesRead"),
    write: adapt("write", "bytesWritten"),
    writev: adapt("writev", "bytesWritten"),
  };
}

function adopt(stream, { fd, fs: custom }) {
  if (typeof fd === "number") {
    stream.fd = toDescriptor(fd);
    return custom || fs;
  }
  if (!(fd instanceof FileHandle)) throw invalidArgType("options.fd", ["number", "FileHandle"], fd);
  if (custom) throw methodNotImplemented("FileHandle with fs");
  stream.fd = fd.fd;
  fd.on("close", () => stream.close());
  return operationsOn(fd);
}

/** Gives the stream what both kinds have, and returns the operations that it is to use. */
function setUp(stream, path, options, defaultFlags) {
  const operations = options.fd == null ? options.fs || fs : adopt(stream, options);
  if (options.fd == null) {
    const text = toPath(path);
    expectFunction(operations.open, "options.fs.open");
    stream.fd = null;
    stream.path = ArrayBuffer.isView(path) ? path : text;
    stream.flags = options.flags ?? defaultFlags;
    stream.mode = options.mode ?? 0o666;
  }
  options.autoDestroy = options.autoClose === undefined || options.autoClose;
  if (options.autoDestroy) expectFunction(operations.close, "options.fs.close");
  stream.start = options.start;
  stream.pos = options.start === undefined ? undefined : expectInteger(options.start, "start", 0);
  stream[own] = { fs: operations, flush: false, isBusy: false, whenIdle: null };
  return operations;
}

/** Older code overrides `open`, and tells of the outcome by an event. */
function openByOverride(stream, callback) {
  const { emit } = stream;
  stream.emit = function (event, ...args) {
    if (event !== "open" && event !== "error") return emit.call(this, event, ...args);
    this.emit = emit;
    callback(event === "error" ? args[0] : null);
    return event === "open" && emit.call(this, event, ...args);
  };
  stream.open();
}

/** Calls `fs[name]` on the file. A stream that is destroyed meanwhile waits before it closes it. */
function perform(stream, name, args, callback) {
  const file = stream[own];
  file.isBusy = true;
  file.fs[name](stream.fd, ...args, (error, count) => {
    file.isBusy = false;
    const { whenIdle } = file;
    if (!stream.destroyed || name !== "read") callback(error, count);
    whenIdle?.(error);
  });
}

function closeFile(stream, error, callback) {
  const { fd, [own]: file } = stream;
  if (fd === null) return callback(error);
  const close = (earlier) => {
    file.fs.close(fd, (failure) => callback(failure || earlier || error));
    stream.fd = null;
  };
  if (file.flush) file.fs.fsync(fd, close);
  else close();
}

const shared = {
  open() {},

  _construct(callback) {
    if (typeof this.fd === "number") return callback();
    if (this.open !== shared.open) return openByOverride(this, callback);
    this[own].fs.open(this.path, this.flags, this.mode, (error, fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit("open", fd);
      this.emit("ready");
    });
  },

  _destroy(error, callback) {
    if (!this[own].isBusy) closeFile(this, error, callback);
    else this[own].whenIdle = (failure) => closeFile(this, error || failure, callback);
  },
};

function inherit(Stream, Base, stateName, methods) {
  Object.setPrototypeOf(Stream, Base);
  Object.assign(Object.setPrototypeOf(Stream.prototype, Base.prototype), shared, methods);
  const stateOf = (stream) => {
    if (stream[stateName]) return stream[stateName];
    throw invalidThis(Stream.name);
  };
  Object.defineProperties(Stream.prototype, {
    autoClose: {
      get() {
        return stateOf(this).autoDestroy;
      },
      set(value) {
        stateOf(this).autoDestroy = value;
      },
    },
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
  });
}

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = toOptions(given);
  options.highWaterMark ??= 64 * 1024;
  expectFunction(setUp(this, path, options, "r").read, "options.fs.read");
  const { start, end = Infinity } = options;
  if (end !== Infinity && expectInteger(end, "end", 0) < start) {
    throw outOfRange("start", `<= "end" (here: ${end})`, start);
  }
  this.end = end;
  this.bytesRead = 0;
  Readable.call(this, options);
}

inherit(ReadStream, Readable, "_readableState", {
  _read(wanted) {
    const size = Math.min(this.end - (this.pos ?? this.bytesRead) + 1, wanted);
    if (size <= 0) return void this.push(null);
    const chunk = buffer().allocUnsafeSlow(size);
    perform(this, "read", [chunk, 0, size, this.pos], (error, count) => {
      if (error) return require("node/stream/lifecycle").fail(this, error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(
        count === 0 ? null : count === size ? chunk : buffer().from(chunk.subarray(0, count)),
      );
    });
  },

  close(callback) {
    if (typeof callback === "function") require("node/stream").finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = toOptions(given);
  const { write, writev, fsync } = setUp(this, path, options, "w");
  if (write || !writev) expectFunction(write, "options.fs.write");
  if (writev) expectFunction(writev, "options.fs.writev");
  if (!write) this._write = null;
  if (!writev) this._writev = null;
  this[own].flush = expectBoolean(options.flush ?? false, "options.flush");
  if (options.flush) expectFunction(fsync, "options.fs.fsync");
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

const MAX_EMPTY_WRITES = 5;

/** Goes on until all is written, since a write may take only a part. */
function writeAll(stream, chunks, isList, callback, emptyWrites = 0) {
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const [name, ...args] = isList ? ["writev", chunks] : ["write", chunks[0], 0, size];
  perform(stream, name, [...args, stream.pos], (error, written) => {
    const count = error ? 0 : written;
    if (error && error.code !== "EAGAIN") return callback(error);
    if (stream.destroyed) {
      const message = `Cannot call ${name} after a stream was destroyed`;
      return callback(codedError(Error, "ERR_STREAM_DESTROYED", message));
    }
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    if (count >= size) return callback();
    if (count === 0 && emptyWrites === MAX_EMPTY_WRITES) {
      return callback(codedError(Error, "ERR_SYSTEM_ERROR", `${name} failed`));
    }
    const rest = [buffer().concat(chunks).subarray(count)];
    writeAll(stream, rest, isList, callback, count === 0 ? emptyWrites + 1 : 0);
  });
}

inherit(WriteStream, Writable, "_writableState", {
  _write(chunk, encoding, callback) {
    writeAll(this, [chunk], false, callback);
  },

  _writev(requests, callback) {
    writeAll(
      this,
      requests.map(({ chunk }) => chunk),
      true,
      callback,
    );
  },

  close(callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on("close", callback);
    if (!this.autoClose) this.on("finish", this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream };
