// https://nodejs.org/api/crypto.html#class-cipheriv and https://nodejs.org/api/crypto.html#class-decipheriv
"use strict";

const { normalizeEncoding } = require("node/buffer/encodings");
const { authenticates, expectCipher, takesIv } = require("node/crypto/cipher_info");
const { cryptoError, toBinary, toBuffer, toChunk } = require("node/crypto/data");
const { toSecret } = require("node/crypto/key_input");
const { defineStream } = require("node/crypto/lazy_stream");
const { codedError, invalidArgValue, unknownEncoding } = require("support/errors");
const { expectString } = require("support/expect");
const { emitWarning } = require("support/tools");
const { internalSlot } = require("support/webidl");
const { copyBytes } = require("web/bindings/buffers");
const extra = require("web/crypto/extra");

const sessions = internalSlot("Cipheriv");

const MAX_CHUNK_SIZE = 2 ** 31 - 1 - 16;
const FULL_TAG_LENGTH = 16;

let hasWarnedOfShortTag = false;

const badState = (operation) =>
  cryptoError("INVALID_STATE", `Invalid state for operation ${operation}`);
const badTag = (message) => cryptoError("INVALID_AUTH_TAG", message, TypeError);
const badTagLength = (length) => badTag(`Invalid authentication tag length: ${length}`);

function lengthOption(options, name) {
  const value = options?.[name] ?? undefined;
  if (value !== undefined && value >>> 0 !== value) throw invalidArgValue(`options.${name}`, value);
  return value;
}

function takesTag({ mode }, length) {
  if (mode === "gcm") return length === 4 || length === 8 || (length >= 12 && length <= 16);
  return length <= 16 && (mode === "ccm" ? length >= 4 && length % 2 === 0 : length >= 1);
}

/** It is undefined for GCM if the tag itself is to say. */
function tagLengthFor(cipher, name, length) {
  if (length !== undefined) {
    if (!takesTag(cipher, length)) throw badTagLength(length);
    return length;
  }
  if (cipher.mode === "ccm" || cipher.mode === "ocb") {
    throw badTag(`authTagLength required for ${name}`);
  }
  return cipher.mode === "gcm" ? undefined : FULL_TAG_LENGTH;
}

function open(decrypts, name, key, iv, options) {
  expectString(name, "cipher");
  key = toSecret(key, options?.encoding);
  iv = iv === null ? new Uint8Array(0) : toBinary(iv, "iv");
  const givenLength = lengthOption(options, "authTagLength");
  const cipher = expectCipher(name);
  if (!takesIv(cipher, iv.byteLength)) {
    throw cryptoError("INVALID_IV", "Invalid initialization vector", TypeError);
  }
  const tagLength = authenticates(cipher) ? tagLengthFor(cipher, name, givenLength) : 0;
  if (key.byteLength !== cipher.keyLength) {
    throw cryptoError("INVALID_KEYLEN", "Invalid key length", RangeError);
  }
  return {
    cipher,
    decoder: undefined,
    decrypts,
    handle: extra.ciphers.create(cipher.engine, decrypts, key, iv, tagLength ?? FULL_TAG_LENGTH),
    isFinished: false,
    // CCM writes the length of the message in the bytes that its IV leaves.
    maxLength: cipher.mode === "ccm" ? 256 ** (15 - iv.byteLength) - 1 : Infinity,
    options,
    pads: true,
    tag: undefined,
    tagLength,
  };
}

function expectFit(session, length) {
  if (length > session.maxLength) {
    throw cryptoError("INVALID_MESSAGELEN", "Invalid message length", RangeError);
  }
}

function update(session, data) {
  if (session.isFinished || data.byteLength > MAX_CHUNK_SIZE) {
    throw new Error("Trying to add data in unsupported state");
  }
  expectFit(session, data.byteLength);
  return toBuffer(extra.ciphers.update(session.handle, data, session.pads, session.tag));
}

function finish(session) {
  if (session.isFinished) throw cryptoError("INVALID_STATE", "Invalid state");
  session.isFinished = true;
  const [output, tag] = extra.ciphers.finish(session.handle, session.pads, session.tag);
  session.tag = tag;
  return toBuffer(output);
}

/** One decoder serves all the output, since a character may span two parts of it. */
function decoderFor(session, encoding) {
  if (!encoding || encoding === "buffer") return undefined;
  const usual = normalizeEncoding(encoding);
  if (usual === undefined) throw unknownEncoding(encoding);
  session.decoder ??= new (require("node/string_decoder").StringDecoder)(usual);
  if (session.decoder.encoding !== usual) {
    throw codedError(Error, "ERR_INTERNAL_ASSERTION", "Cannot change encoding");
  }
  return session.decoder;
}

const sharedMethods = {
  update(data, inputEncoding, outputEncoding) {
    const session = sessions.of(this);
    const output = update(session, toChunk(data, inputEncoding));
    return decoderFor(session, outputEncoding)?.write(output) ?? output;
  },

  final(outputEncoding) {
    const session = sessions.of(this);
    const output = finish(session);
    return decoderFor(session, outputEncoding)?.end(output) ?? output;
  },

  setAutoPadding(autoPadding) {
    const session = sessions.of(this);
    if (session.isFinished) throw badState("setAutoPadding");
    session.pads = Boolean(autoPadding);
    return this;
  },

  setAAD(buffer, options) {
    const session = sessions.of(this);
    const plaintextLength = lengthOption(options, "plaintextLength");
    const data = toBinary(buffer, "aadbuf", options?.encoding);
    if (session.isFinished || !authenticates(session.cipher)) throw badState("setAAD");
    if (session.cipher.mode === "ccm") {
      if (plaintextLength === undefined) {
        const message = "options.plaintextLength required for CCM mode with AAD";
        throw codedError(TypeError, "ERR_MISSING_ARGS", message);
      }
      expectFit(session, plaintextLength);
    }
    extra.ciphers.authenticate(session.handle, data);
    return this;
  },

  _transform(chunk, encoding, callback) {
    callback(null, update(sessions.of(this), toChunk(chunk, encoding)));
  },

  _flush(callback) {
    try {
      this.push(finish(sessions.of(this)));
    } catch (error) {
      callback(error);
      return;
    }
    callback();
  },
};

function Cipheriv(cipher, key, iv, options) {
  if (!(this instanceof Cipheriv)) return new Cipheriv(cipher, key, iv, options);
  sessions.attach(this, open(false, cipher, key, iv, options));
}

defineStream(Cipheriv, "Transform", sessions, {
  ...sharedMethods,

  getAuthTag() {
    const { tag } = sessions.of(this);
    if (!tag?.length) throw badState("getAuthTag");
    return toBuffer(tag.slice());
  },
});

function Decipheriv(cipher, key, iv, options) {
  if (!(this instanceof Decipheriv)) return new Decipheriv(cipher, key, iv, options);
  sessions.attach(this, open(true, cipher, key, iv, options));
}

function warnOfShortTag() {
  hasWarnedOfShortTag = true;
  emitWarning(
    "Using AES-GCM authentication tags of less than 128 bits without specifying the " +
      "authTagLength option when initializing decryption is deprecated.",
    "DeprecationWarning",
    "DEP0182",
  );
}

defineStream(Decipheriv, "Transform", sessions, {
  ...sharedMethods,

  setAuthTag(buffer, encoding) {
    const session = sessions.of(this);
    const { cipher, tagLength } = session;
    const tag = copyBytes(toBinary(buffer, "buffer", encoding));
    if (session.isFinished || session.tag || !authenticates(cipher)) throw badState("setAuthTag");
    if (!takesTag(cipher, tag.length) || tag.length !== (tagLength ?? tag.length)) {
      throw badTagLength(tag.length);
    }
    if (tag.length < FULL_TAG_LENGTH && !tagLength && !hasWarnedOfShortTag) warnOfShortTag();
    session.tag = tag;
    return this;
  },
});

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (cipher, key, iv, options) => new Cipheriv(cipher, key, iv, options),
  createDecipheriv: (cipher, key, iv, options) => new Decipheriv(cipher, key, iv, options),
};
