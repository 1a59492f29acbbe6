// The bytes of a Blob, which are in memory or else read only when they are wanted.
"use strict";

const CHUNK_SIZE = 1 << 16;

/** A range of a lazily read source. Like a Uint8Array, it has `length` and `subarray`. */
class LazyPart {
  constructor(read, start, length) {
    this.read = read;
    this.start = start;
    this.length = length;
  }

  subarray(start, end) {
    return new LazyPart(this.read, this.start + start, end - start);
  }

  /** An empty range is read too, so that the source can say that it has changed. */
  async *chunks() {
    const end = this.start + this.length;
    let position = this.start;
    do {
      yield this.read(position, Math.min(position + CHUNK_SIZE, end));
      position += CHUNK_SIZE;
    } while (position < end);
  }
}

/** Nothing changes its parts, so Blobs share them. */
class BlobData {
  constructor(parts) {
    this.parts = parts;
    this.size = parts.reduce((sum, part) => sum + part.length, 0);
  }

  static lazy(size, read) {
    return new BlobData([new LazyPart(read, 0, size)]);
  }

  get isLazy() {
    return this.parts.some((part) => part instanceof LazyPart);
  }

  slice(start, end) {
    const parts = [];
    let offset = 0;
    for (const part of this.parts) {
      const from = Math.max(start - offset, 0);
      const to = Math.min(end - offset, part.length);
      if (from < to) parts.push(part.subarray(from, to));
      offset += part.length;
    }
    return new BlobData(parts);
  }

  /** A promise of a new Uint8Array. */
  async read() {
    const bytes = new Uint8Array(this.size);
    let offset = 0;
    const append = (chunk) => {
      bytes.set(chunk, offset);
      offset += chunk.length;
    };
    for (const part of this.parts) {
      if (part instanceof LazyPart) for await (const chunk of part.chunks()) append(chunk);
      else append(part);
    }
    return bytes;
  }

  async *#chunks() {
    for (const part of this.parts) {
      for await (const chunk of part instanceof LazyPart ? part.chunks() : [part]) {
        if (chunk.length > 0) yield new Uint8Array(chunk); // The stream takes its memory.
      }
    }
  }

  /** A ReadableStream of bytes. */
  stream() {
    const { Readable } = require("web/streams/readable");
    const chunks = this.#chunks();
    const stream = new Readable();
    async function pull() {
      const { done, value } = await chunks.next();
      const { controller } = stream;
      if (!done) return controller.enqueue(value);
      controller.close();
      return controller.request && controller.respond(0);
    }
    return stream.controlBytes({ pull }).object;
  }
}

module.exports = { BlobData };
