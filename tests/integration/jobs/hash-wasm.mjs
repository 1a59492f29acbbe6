import * as hash from "hash-wasm";
const text = "The quick brown fox jumps over the lazy dog. ".repeat(4);
const algorithms = "adler32 crc32 md5 sha1 sha256 sha512 sha3 ripemd160 blake2b blake3 whirlpool xxhash64 xxhash3";
for (const name of algorithms.split(" ")) console.log(name, await hash[name](text));

// A stream that is saved halfway, and goes on in another instance.
const first = (await hash.createSHA256()).update(text.slice(0, 100));
const second = (await hash.createSHA256()).load(first.save());
console.log("resumed", second.update(new TextEncoder().encode(text.slice(100))).digest());
console.log("hmac", (await hash.createHMAC(hash.createSHA1(), "key")).update("one").update("two").digest());

const login = { password: "correct horse", salt: "sixteen bytes ok", hashLength: 16 };
console.log("pbkdf2", await hash.pbkdf2({ ...login, iterations: 20, hashFunction: hash.createSHA256() }));
console.log("scrypt", await hash.scrypt({ ...login, costFactor: 16, blockSize: 2, parallelism: 1 }));
console.log("bcrypt", await hash.bcrypt({ ...login, costFactor: 4 }));
const encoded = await hash.argon2id({ ...login, iterations: 1, memorySize: 16, parallelism: 1, outputType: "encoded" });
console.log("argon2id", encoded);
for (const password of [login.password, "wrong horse"]) console.log(password, await hash.argon2Verify({ password, hash: encoded }));
