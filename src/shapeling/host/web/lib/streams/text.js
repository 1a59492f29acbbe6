// TextEncoderStream and TextDecoderStream. https://encoding.spec.whatwg.org/#interface-textdecoderstream
"use strict";

const { invalidArgType } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const { createTransform } = require("web/streams/transform");

const encoders = internalSlot("TextEncoderStream");
const decoders = internalSlot("TextDecoderStream");

function endsInLeadSurrogate(text) {
  return (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
}

class TextEncoderStream {
  constructor() {
    const encoder = new (require("web").TextEncoder)();
    let lead = ""; // Half of a character, which the next chunk may complete.
    function transform(chunk, emit) {
      const text = `${lead}${chunk}`;
      lead = endsInLeadSurrogate(text) ? text.slice(-1) : "";
      emit(encoder.encode(lead ? text.slice(0, -1) : text));
    }
    const flush = (emit) => emit(encoder.encode(lead));
    encoders.attach(this, { encoding: "utf-8", ...createTransform(transform, flush) });
  }

  get encoding() {
    return encoders.of(this).encoding;
  }

  get readable() {
    return encoders.of(this).readable;
  }

  get writable() {
    return encoders.of(this).writable;
  }
}

class TextDecoderStream {
  constructor(label = "utf-8", options = undefined) {
    const decoder = new (require("web").TextDecoder)(label, options);
    function transform(chunk, emit) {
      if (chunk === undefined) throw invalidArgType("chunk", ["ArrayBuffer", "TypedArray"], chunk);
      emit(decoder.decode(chunk, { stream: true }));
    }
    const flush = (emit) => emit(decoder.decode());
    const { encoding, fatal, ignoreBOM } = decoder;
    decoders.attach(this, { encoding, fatal, ignoreBOM, ...createTransform(transform, flush) });
  }

  get encoding() {
    return decoders.of(this).encoding;
  }

  get fatal() {
    return decoders.of(this).fatal;
  }

  get ignoreBOM() {
    return decoders.of(this).ignoreBOM;
  }

  get readable() {
    return decoders.of(this).readable;
  }

  get writable() {
    return decoders.of(this).writable;
  }
}

defineInterface(TextEncoderStream, encoders.of);
defineInterface(TextDecoderStream, decoders.of);

module.exports = { TextDecoderStream, TextEncoderStream };
