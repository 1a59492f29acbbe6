// Buffer's encodings, views, searches and numbers, and StringDecoder.
const { Buffer, isUtf8, transcode } = process.getBuiltinModule("buffer");
const { StringDecoder } = process.getBuiltinModule("string_decoder");

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

const text = "aé€😀\ud800";
for (const encoding of ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"]) {
  const decoder = new StringDecoder(encoding);
  const pieces = [...Buffer.from(text)].map((byte) => decoder.write(Buffer.of(byte)));
  console.log(
    encoding,
    JSON.stringify([Buffer.from(text).toString(encoding), pieces, decoder.end()]),
  );
}
console.log(Buffer.from(text, "latin1"), Buffer.from(text, "ucs2"), Buffer.byteLength(text));
console.log(Buffer.from("Y W\nJ-_w=ignored", "base64"), Buffer.from("1a7g12", "hex"));
console.log(isUtf8(Buffer.of(0xed, 0xa0, 0x80)), transcode(Buffer.from("é€"), "utf8", "latin1"));

const bytes = Buffer.alloc(12, "abc");
const part = bytes.subarray(-8, -2).fill("é");
console.log(
  bytes,
  part.write("€€€", 1),
  bytes.copy(bytes, 0, 6),
  bytes,
  part.buffer === bytes.buffer,
);
console.log(
  Buffer.concat([part, Uint8Array.of(1)], 9),
  JSON.stringify(part),
  part.map((x) => x + 1),
);

const long = Buffer.concat([Buffer.alloc(510), Buffer.from("needle"), Buffer.alloc(5000)]);
console.log(
  long.indexOf("needle"),
  long.lastIndexOf("ee"),
  long.indexOf(0x6e, -10),
  long.includes(""),
);
console.log(Buffer.from("\u0100\u0001\u0101", "utf16le").indexOf("\u0101", 0, "utf16le"));

bytes.writeIntBE(-(2 ** 40), 0, 6);
bytes.writeFloatLE(1 / 3, 8);
console.log(
  bytes.readUIntBE(0, 6),
  bytes.readInt16LE(),
  bytes.readBigInt64BE(),
  bytes.readFloatLE(8),
);
console.log(bytes.swap32(), Object.assign(Buffer.alloc(51), { extra: [1] }));

attempt(() => bytes.readUInt32LE(9));
attempt(() => bytes.writeUInt8(256));
attempt(() => bytes.writeBigInt64LE(1));
attempt(() => bytes.toString("utf7"));
attempt(() => Buffer.alloc(-1));
attempt(() => Buffer.from(1));
attempt(() => Buffer.concat(["a"]));
attempt(() => Buffer.from("pooled").buffer.transfer());
