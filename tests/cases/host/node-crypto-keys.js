// Ciphers and public keys, by node:crypto and by crypto.subtle. The keys were made for this test.
const RSA = `-----BEGIN ENCRYPTED PRIVATE KEY-----
MIIC5TBfBgkqhkiG9w0BBQ0wUjAxBgkqhkiG9w0BBQwwJAQQnPfRC0KFQ2zma+HG
PPlPXAICCAAwDAYIKoZIhvcNAgkFADAdBglghkgBZQMEAQIEEFzwq6g84a6VUyeP
0ZIyJwEEggKAHTW+2n8Gnikm6vzKR94DnZBMWhYhoxy9z1Ma/zDwf0L9HBKC8R+T
JO1pG4w/fhjm6YMKbRO5fuw9ERoRWjASsPLfJtNnn00BciW67JAeLdpqmNpw1WtO
rmUToW4jT8EuTrBKzRR2YwiV7kGoJImNZhHyk8SLmqVa0uDCjj7VGitidVgDMNu8
2e/sKsUaVeBajrINSaj+iNwkLteHPbd/nLyUQUKng3j/LRVwizgAl0GTmh7svXNk
zv2Xt/j6Zz5kk3tTUpYKZYCtRpJ0a+VmphjMx45DXV/siBjpdf1OjXNgYesQGRAK
wEqZdXLEp4EyxDo1uqOLpLFNp2DEHuq8ASqsTardId6Z+SMwaTcR5/I9nyM4Za/P
cZL8kx3yyhSNBHkbmV7FzMc0boq1lQvkVDGQpeR6aQaeOinhX5i/jQYsCVhEqQPe
FOZYTLWXqadhrMKmowcT+7u/BS162mqenDMBnBAciscAp892olCaerdxrihT2xWs
Ktapy+4QolvTJTx8akwAg1TN8HzniCp7tfsEIQ5HthD2gBhkPFyhfke15cMEq8mk
OzLZVD+okIED2N5+o+44E7QosI+8XM7yJgnmgvxSeWqrp9Ui2fTU/QPfsPc2TSM8
k0YGGUY2dydPfoNl3HWNrDxWI1uHal1+ePQcmr/Wsj7/fdIc3FmnUvb5xLw2ezjd
0n4MTR0c1z9wImmbkHYjbCz3jFzIVLkgTFauJ5+8sze3acyKi2Xf2n1HSKdK9thQ
S4M1ywSU9WbnskcavFbzCe4eM4Gw2nYQsk+luc0F2ht/KZtzVZjlPpSsxswoz1Kj
naNH4Yh69gXULUrZHC85GMvbzSlN8WiLkA==
-----END ENCRYPTED PRIVATE KEY-----
`;
const EC = `-----BEGIN EC PRIVATE KEY-----
Proc-Type: 4,ENCRYPTED
DEK-Info: DES-EDE3-CBC,60411F4D5628D8F5

JaqwCUC9ITquNsRS/PaHCvAOPIRKHxe1DkOUzfzTOZbZ2R8oCiW/s6//LwrU7AB8
/ciI7V4TLWxHbP2kAUHbl2jbBdbH6g5rHGpeKwGgsHm2D3MjF6h2/Maxd4VCyuqh
O40LVCopeNl7U2v0QTxjNIDMgP0wu50gp7ecuy1Wvlo=
-----END EC PRIVATE KEY-----
`;
const PSS = `-----BEGIN PUBLIC KEY-----
MIHTMEEGCSqGSIb3DQEBCjA0oA8wDQYJYIZIAWUDBAIBBQChHDAaBgkqhkiG9w0B
AQgwDQYJYIZIAWUDBAIBBQCiAwIBEAOBjQAwgYkCgYEA2ObxLWnQc/29NUQZxksC
Kpjz+rySzCltQgyxPE/QCp/uxH1vAzObqXDGtZ7VruvzpvoB11O4/sqP8Q8bd42Q
fBvJISqcTALkJfqixEOnCBOg5Bka2KNE1CbqRSxbRfQNKSwscqhAm8alyv6aoe58
vttGhMvrMTkYoUOAXBw6Or8CAwEAAQ==
-----END PUBLIC KEY-----
`;

const nodeCrypto = process.getBuiltinModule("crypto");
const message = Buffer.from("A message of more than one block");
const bytes = (size) => Buffer.alloc(size, "0123456789");
const short = (data) => nodeCrypto.hash("md5", typeof data === "string" ? data : Buffer.from(data));

function show(attempt) {
  try {
    console.log(attempt());
  } catch (error) {
    console.log(error.name, error.message);
  }
}

const PLAIN = "aes-128-ecb aes256 aes-192-ctr aes-128-cfb8 aes-256-ofb des-ede-cbc chacha20";
for (const name of PLAIN.split(" ")) {
  const { keyLength, ivLength = 0 } = nodeCrypto.getCipherInfo(name);
  const cipher = nodeCrypto.createCipheriv(name, bytes(keyLength), bytes(ivLength));
  const text = cipher.update("naïve ", "utf8", "base64") + cipher.update(message, null, "base64");
  const whole = text + cipher.final("base64");
  const decipher = nodeCrypto.createDecipheriv(name, bytes(keyLength), bytes(ivLength));
  console.log(name, whole, decipher.update(whole, "base64", "utf8") + decipher.final("utf8"));
}

for (const name of ["aes-256-gcm", "aes-256-ccm", "aes-256-ocb", "chacha20-poly1305"]) {
  const start = (create, associated) =>
    create(name, bytes(32), bytes(12), { authTagLength: 16 }).setAAD(Buffer.from(associated), {
      plaintextLength: message.length,
    });
  const cipher = start(nodeCrypto.createCipheriv, "header");
  const sealed = Buffer.concat([cipher.update(message), cipher.final()]);
  console.log(name, short(sealed), cipher.getAuthTag().toString("hex"));
  for (const associated of ["header", "forged"]) {
    const decipher = start(nodeCrypto.createDecipheriv, associated).setAuthTag(cipher.getAuthTag());
    show(() => Buffer.concat([decipher.update(sealed), decipher.final()]).toString());
  }
}

show(() => nodeCrypto.createPrivateKey(RSA));
const rsa = nodeCrypto.createPrivateKey({ key: RSA, passphrase: "secret" });
const ec = nodeCrypto.createPrivateKey({ key: EC, passphrase: "secret" });
const pss = nodeCrypto.createPublicKey(PSS);
for (const key of [rsa, ec, pss]) console.log(key.asymmetricKeyType, key.asymmetricKeyDetails);
console.log(pss.export({ type: "spki", format: "pem" }) === PSS);
for (const [key, type] of [
  [rsa, "pkcs1"],
  [ec, "pkcs8"],
]) {
  const locked = key.export({ type, format: "pem", cipher: "aes-256-cbc", passphrase: "" });
  const jwk = key.export({ format: "jwk" });
  console.log(
    short(key.export({ type, format: "der" })),
    nodeCrypto.createPrivateKey({ key: locked, passphrase: "" }).equals(key),
    nodeCrypto.createPrivateKey({ key: jwk, format: "jwk" }).equals(key),
  );
}

console.log(short(nodeCrypto.createSign("RSA-SHA256").update(message).sign(rsa)));
for (const [hash, options] of [
  ["sha256", { key: rsa, padding: nodeCrypto.constants.RSA_PKCS1_PSS_PADDING }],
  ["sha384", { key: ec, dsaEncoding: "ieee-p1363" }],
  [null, { key: nodeCrypto.generateKeyPairSync("ed25519").privateKey }],
]) {
  const signature = nodeCrypto.sign(hash, message, options);
  const verdicts = [message, bytes(1)].map((data) =>
    nodeCrypto.verify(hash, data, options, signature),
  );
  console.log(signature.length, verdicts);
}
const oaep = { key: rsa, oaepHash: "sha256", oaepLabel: bytes(2) };
show(() => nodeCrypto.privateDecrypt(oaep, nodeCrypto.publicEncrypt(oaep, message)).toString());
show(() => nodeCrypto.publicEncrypt(rsa, bytes(128)));

const party = nodeCrypto.createECDH("secp256k1");
party.setPrivateKey(bytes(32));
console.log(party.computeSecret(party.getPublicKey("hex", "compressed"), "hex", "base64"));
show(() => party.computeSecret(bytes(33)));

(async () => {
  const { subtle } = crypto;
  const aes = (name, ...usages) => subtle.importKey("raw", bytes(16), name, true, usages);
  for (const params of [
    { name: "AES-CBC", iv: bytes(16) },
    { name: "AES-CTR", counter: Buffer.alloc(16, 255), length: 4 },
    { name: "AES-GCM", iv: bytes(12), additionalData: bytes(3), tagLength: 96 },
  ]) {
    const key = await aes(params.name, "encrypt", "decrypt");
    const sealed = await subtle.encrypt(params, key, message);
    console.log(
      short(sealed),
      message.equals(Buffer.from(await subtle.decrypt(params, key, sealed))),
    );
  }

  const wrapper = await aes("AES-KW", "wrapKey", "unwrapKey");
  const own = ec.toCryptoKey({ name: "ECDH", namedCurve: "P-256" }, true, ["deriveBits"]);
  const wrapped = await subtle.wrapKey("jwk", own, wrapper, "AES-KW");
  const same = await subtle.unwrapKey(
    "jwk",
    wrapped,
    wrapper,
    "AES-KW",
    own.algorithm,
    false,
    own.usages,
  );
  const spki = nodeCrypto.createPublicKey(ec).export({ type: "spki", format: "der" });
  const other = await subtle.importKey("spki", spki, own.algorithm, true, []);
  console.log(short(await subtle.exportKey("raw", other)));
  console.log(Buffer.from(await subtle.deriveBits({ name: "ECDH", public: other }, same, 20)));
  await subtle.exportKey("pkcs8", same).catch((error) => console.log(error.name, error.message));

  const pkcs8 = rsa.export({ type: "pkcs8", format: "der" });
  const algorithm = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" };
  const signer = await subtle.importKey("pkcs8", pkcs8, algorithm, true, ["sign"]);
  console.log(short(await subtle.sign(algorithm, signer, message)), signer.algorithm);
  await subtle
    .importKey("spki", spki, algorithm, true, [])
    .catch((error) => console.log(error.name));
})();
