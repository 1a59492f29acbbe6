// https://nodejs.org/api/fs.html#class-filehandle
"use strict";

const EventEmitter = require("node/events");
const { endIfAborted } = require("node/fs/arguments");
const contents = require("node/fs/contents");
const entries = require("node/fs/entries");
const { runForPromise } = require("node/fs/steps");
const { codedError, invalidState } = require("support/errors");
const { expectBoolean, expectObject } = require("support/expect");

const WEB_CHUNK_SIZE = 16384;

/** Whether data to write comes in pieces, such as from a stream or a generator. */
function isChunks(data) {
  if (typeof data !== "object" || data === null || ArrayBuffer.isView(data)) return false;
  return typeof (data[Symbol.asyncIterator] ?? data[Symbol.iterator]) === "function";
}

class FileHandle extends EventEmitter {
  #fd;
  #pending = new Set();
  #closing = null;
  #hasWebStream = false;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  /** It is closed only after what is under way. */
  async #use(syscall, work) {
    if (this.#closing) throw codedError(Error, "EBADF", "file closed", { syscall });
    const outcome = work(this.#fd);
    this.#pending.add(outcome);
    try {
      return await outcome;
    } finally {
      this.#pending.delete(outcome);
    }
  }

  #run(name, ...args) {
    const operation = contents.operations[name] ?? entries.operations[name];
    return this.#use(name, (fd) => runForPromise(operation(fd, ...args)));
  }

  async read(...args) {
    const given = contents.readArguments(args);
    return { __proto__: null, bytesRead: await this.#run("read", ...given), buffer: given[0] };
  }

  async readv(buffers, position) {
    return { __proto__: null, bytesRead: await this.#run("readv", buffers, position), buffers };
  }

  async write(buffer, ...rest) {
    return { __proto__: null, bytesWritten: await this.#run("write", buffer, ...rest), buffer };
  }

  async writev(buffers, position) {
    return { __proto__: null, bytesWritten: await this.#run("writev", buffers, position), buffers };
  }

  readFile(options) {
    return this.#run("readFile", options);
  }

  writeFile(data, options) {
    if (!isChunks(data)) return this.#run("writeFile", data, options);
    return this.#use("writeFile", async (fd) => {
      endIfAborted(contents.writeOptions(options, "w").signal);
      for await (const chunk of data) {
        await runForPromise(contents.operations.writeFile(fd, chunk, options));
      }
    });
  }

  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  chmod(mode) {
    return this.#run("fchmod", mode);
  }

  chown(uid, gid) {
    return this.#run("fchown", uid, gid);
  }

  utimes(accessed, modified) {
    return this.#run("futimes", accessed, modified);
  }

  stat(options) {
    return this.#run("fstat", options);
  }

  sync() {
    return this.#run("fsync");
  }

  datasync() {
    return this.#run("fdatasync");
  }

  truncate(length) {
    return this.#run("ftruncate", length);
  }

  createReadStream(options) {
    return new (require("node/fs/streams").ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (require("node/fs/streams").WriteStream)(undefined, { ...options, fd: this });
  }

  readLines(options) {
    const input = this.createReadStream(options);
    return require("node/readline").createInterface({ input, crlfDelay: Infinity });
  }

  readableWebStream(options = {}) {
    if (this.#closing) throw invalidState("The FileHandle is closed");
    if (this.#hasWebStream) throw invalidState("The FileHandle is locked");
    const { autoClose = false } = expectObject(options, "options");
    expectBoolean(autoClose, "options.autoClose");
    this.#hasWebStream = true;
    const finish = () => (autoClose ? this.close() : undefined);
    return new (require("web").ReadableStream)({
      type: "bytes",
      autoAllocateChunkSize: WEB_CHUNK_SIZE,
      pull: async (controller) => {
        const request = controller.byobRequest;
        const count = this.#closing ? 0 : await this.#run("read", request.view);
        if (count === 0) {
          await finish();
          controller.close();
        }
        request.respond(count);
      },
      cancel: finish,
    });
  }

  close() {
    if (this.#closing === null) {
      this.#closing = this.#close(this.#fd);
      this.emit("close");
    }
    return this.#closing;
  }

  async #close(fd) {
    if (this.#pending.size > 0) await Promise.allSettled(this.#pending);
    this.#fd = -1;
    await runForPromise(contents.operations.close(fd));
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }
}

module.exports = { FileHandle, isChunks };
