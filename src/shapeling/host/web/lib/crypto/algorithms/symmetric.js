// https://w3c.github.io/webcrypto/#aes-ctr, #aes-cbc, #aes-gcm and #aes-kw, with AES-OCB and
// ChaCha20-Poly1305 from https://wicg.github.io/webcrypto-modern-algos/
"use strict";

const { NO_PARAMETERS, dataError, operationError, perform } = require("web/crypto/algorithms");
const { bufferSource, dictionary, octet, unsignedShort } = require("web/crypto/conversions");
const extra = require("web/crypto/extra");

const AES_LENGTHS = [128, 192, 256];
const BLOCK_SIZE = 16;
const WRAPPING = ["wrapKey", "unwrapKey"];

function apply(cipher, decrypts, key, data, { iv, tagLength = 0, additionalData }) {
  return perform(() => {
    const session = extra.ciphers.create(cipher, decrypts, key.material.bytes, iv, tagLength / 8);
    return extra.ciphers.messageJob(session, data, additionalData);
  });
}

function aesKeyLength({ length }) {
  if (AES_LENGTHS.includes(length)) return length;
  throw operationError("AES key length must be 128, 192, or 256 bits");
}

/** `mode` is as in the names of JSON Web Algorithms. */
function aesKeys(mode, usages, operations) {
  return {
    parameters: {
      generateKey: dictionary("AesKeyGenParams", { length: unsignedShort }),
      getKeyLength: dictionary("AesDerivedKeyParams", { length: unsignedShort }),
      importKey: NO_PARAMETERS,
      ...operations,
    },
    usages: { secret: usages },
    jwk: { kty: "oct", use: "enc", alg: ({ length }) => `A${length}${mode}` },
    generate: aesKeyLength,
    getKeyLength: aesKeyLength,

    describe({ bytes }) {
      if (!AES_LENGTHS.includes(8 * bytes.length)) throw dataError("Invalid key length");
      return { length: 8 * bytes.length };
    },
  };
}

/** `crypt(decrypts, params, key, data)` goes either way. */
function aesCipher(mode, parameters, crypt) {
  const operations = { encrypt: parameters, decrypt: parameters };
  return {
    ...aesKeys(mode, ["encrypt", "decrypt", ...WRAPPING], operations),
    encrypt: (...given) => crypt(false, ...given),
    decrypt: (...given) => crypt(true, ...given),
  };
}

function expectSize(bytes, name, size) {
  if (bytes.length !== size)
    throw operationError(`algorithm.${name} must contain exactly ${size} bytes`);
}

exports["AES-CBC"] = aesCipher(
  "CBC",
  dictionary("AesCbcParams", { iv: bufferSource }),
  (decrypts, { iv }, key, data) => {
    expectSize(iv, "iv", BLOCK_SIZE);
    return apply("aes-cbc", decrypts, key, data, { iv });
  },
);

/** Only the last `length` bits of the counter count, so they wrap around with no carry. */
async function countBlocks(decrypts, { counter, length }, key, data) {
  expectSize(counter, "counter", BLOCK_SIZE);
  if (length === 0 || length > 128)
    throw operationError("AES-CTR algorithm.length must be between 1 and 128");
  if (data.length > BLOCK_SIZE * 2 ** length) throw operationError("The counter would repeat");
  const start = BigInt(`0x${counter.toHex()}`);
  const count = BigInt.asUintN(length, start);
  const room = BLOCK_SIZE * Number((1n << BigInt(length)) - count);
  const run = (iv, part) => apply("aes-ctr", decrypts, key, part, { iv });
  if (data.length <= room) return run(counter, data);
  const wrapped = Uint8Array.fromHex((start - count).toString(16).padStart(2 * BLOCK_SIZE, "0"));
  const output = new Uint8Array(data.length);
  output.set(await run(counter, data.subarray(0, room)));
  output.set(await run(wrapped, data.subarray(room)), room);
  return output;
}

exports["AES-CTR"] = aesCipher(
  "CTR",
  dictionary("AesCtrParams", { counter: bufferSource, length: octet }),
  countBlocks,
);

const AEAD_PARAMETERS = dictionary(
  "AeadParams",
  { iv: bufferSource },
  { additionalData: bufferSource, tagLength: octet },
);

const authenticated = (tagLengths) => (decrypts, params, key, data) => {
  const { name, tagLength = 128 } = params;
  if (!tagLengths.includes(tagLength)) {
    throw operationError(`${tagLength} is not a valid ${name} tag length`);
  }
  if (name === "ChaCha20-Poly1305") expectSize(params.iv, "iv", 12);
  if (decrypts && data.length < tagLength / 8)
    throw operationError("The provided data is too small.");
  return apply(name.toLowerCase(), decrypts, key, data, { ...params, tagLength });
};

exports["AES-GCM"] = aesCipher(
  "GCM",
  AEAD_PARAMETERS,
  authenticated([32, 64, 96, 104, 112, 120, 128]),
);
exports["AES-OCB"] = aesCipher("OCB", AEAD_PARAMETERS, authenticated([64, 96, 128]));

// It is used as AES-GCM is, but its keys have one length.
const likeGcm = aesCipher("GCM", AEAD_PARAMETERS, authenticated([128]));
exports["ChaCha20-Poly1305"] = {
  ...likeGcm,
  parameters: { ...likeGcm.parameters, generateKey: NO_PARAMETERS, getKeyLength: NO_PARAMETERS },
  jwk: { ...likeGcm.jwk, alg: () => "C20P" },
  generate: () => 256,
  getKeyLength: () => 256,

  describe({ bytes }) {
    if (bytes.length !== 32) throw dataError("Invalid key length");
    return {};
  },
};

const wrap = (decrypts, key, data) =>
  apply("aes-wrap", decrypts, key, data, { iv: new Uint8Array(8).fill(0xa6) });

exports["AES-KW"] = {
  ...aesKeys("KW", WRAPPING, { wrapKey: NO_PARAMETERS, unwrapKey: NO_PARAMETERS }),
  encrypt: (params, key, data) => wrap(false, key, data),
  decrypt: (params, key, data) => wrap(true, key, data),
};
