// What node:crypto does without ciphers or public keys.
const nodeCrypto = process.getBuiltinModule("crypto");
const { Transform } = process.getBuiltinModule("stream");
const { promisify, types } = process.getBuiltinModule("util");

function show(attempt) {
  try {
    console.log(attempt());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

for (const name of ["md5", "SHA1", "RSA-SHA256", "sha-384", "sha3-256", "blake2s256"]) {
  console.log(name, nodeCrypto.createHash(name).update("é").update("00ff", "hex").digest("base64"));
}
const hash = nodeCrypto.createHash("sha256").update(new Uint16Array([1, 2]));
show(() => hash.copy().update("more").digest("base64url"));
show(() => hash.digest());
show(() => hash.digest());
show(() => nodeCrypto.hash("shake128", "a", { outputLength: 3 }));
show(() => nodeCrypto.createHash("md5").update(1));

const stream = nodeCrypto.createHash("md5").setEncoding("hex");
stream.end("6162", "hex");
console.log(stream instanceof Transform, stream.read());

const secret = nodeCrypto.createSecretKey("736563726574", "hex");
console.log(secret.type, secret.symmetricKeySize, secret.export({ format: "jwk" }));
console.log(types.isKeyObject(secret), structuredClone(secret).equals(secret));
show(() => nodeCrypto.createHmac("sha256", secret).update("a").digest("hex"));
show(() => nodeCrypto.createHmac("sha7", "key"));
show(() => nodeCrypto.timingSafeEqual(Buffer.from("ab"), new Uint16Array([0x6261])));
show(() => nodeCrypto.timingSafeEqual(Buffer.from("ab"), Buffer.from("a")));

show(() => nodeCrypto.pbkdf2Sync("password", "salt", 2, 25, "sha1"));
show(() => nodeCrypto.pbkdf2Sync("password", "salt", 0, 25, "sha1"));
show(() => Buffer.from(nodeCrypto.hkdfSync("sha256", secret, "", "info", 40)));
show(() => nodeCrypto.hkdfSync("sha256", secret, "", "", 9000));
show(() => nodeCrypto.scryptSync("a", "b", 8, { N: 2 ** 20 }));

const filled = nodeCrypto.randomFillSync(new Uint32Array(6), 1, 4);
console.log(filled[0], filled.some(Boolean), filled[5], nodeCrypto.randomInt(7, 8));
show(() => nodeCrypto.randomBytes(-1));
console.log(nodeCrypto.webcrypto === crypto, nodeCrypto.subtle === crypto.subtle);

(async () => {
  console.log(await promisify(nodeCrypto.scrypt)("a", "b", 8, { cost: 16 }));
  console.log((await promisify(nodeCrypto.randomBytes)(5)).length);

  const { subtle } = crypto;
  const bytes = Buffer.from("bytes");
  console.log(Buffer.from(await subtle.digest("sha-1", bytes)));
  const base = await subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveKey"]);
  const key = await subtle.deriveKey(
    { name: "PBKDF2", hash: "SHA-256", salt: bytes, iterations: 3 },
    base,
    { name: "HMAC", hash: "SHA-384", length: 128 },
    true,
    ["sign", "verify"],
  );
  const { alg, k } = await subtle.exportKey("jwk", structuredClone(key));
  console.log(types.isCryptoKey(key), alg, k, nodeCrypto.KeyObject.from(key).export());
  const signature = await subtle.sign("HMAC", key, bytes);
  console.log(await subtle.verify("HMAC", key, signature, bytes));
  console.log(await subtle.verify("HMAC", key, signature.slice(1), bytes));
  await subtle.sign("HMAC", base, bytes).catch((error) => console.log(error.name));
  await subtle.digest("MD5", bytes).catch((error) => console.log(error.name, error.message));
})();
