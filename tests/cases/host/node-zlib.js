const zlib = process.getBuiltinModule("zlib");
const { buffer } = process.getBuiltinModule("stream/consumers");

const text = Array.from({ length: 3000 }, (_, index) => `line ${index}`).join("\n");

function attempt(action) {
  try {
    console.log(`${action()}`.slice(0, 20));
  } catch (error) {
    console.log(error.name, error.code, error.errno, error.message);
  }
}

const gzipped = zlib.gzipSync(text);
const dictionary = Buffer.from("line ");
const withDictionary = zlib.deflateSync(text, { dictionary });
console.log(zlib.crc32("hello"), zlib.crc32("lo", zlib.crc32("hel")));
attempt(() => zlib.inflateRawSync(zlib.deflateRawSync(text, { level: 1 })).equals(Buffer.from(text)));
attempt(() => zlib.unzipSync(Buffer.concat([zlib.gzipSync("a"), zlib.gzipSync("b"), Buffer.alloc(3)])));
attempt(() => zlib.gunzipSync(gzipped.subarray(0, 200)));
attempt(() => zlib.gunzipSync(gzipped.subarray(0, 200), { finishFlush: zlib.constants.Z_SYNC_FLUSH }));
attempt(() => zlib.gunzipSync(gzipped, { maxOutputLength: 100 }));
attempt(() => zlib.inflateSync(gzipped));
attempt(() => zlib.inflateSync(Buffer.alloc(0)));
attempt(() => zlib.inflateSync(withDictionary));
attempt(() => zlib.inflateSync(withDictionary, { dictionary: Buffer.from("other") }));
attempt(() => zlib.inflateSync(withDictionary, { dictionary }));
attempt(() => zlib.deflateSync(text, { level: 10 }));

(async () => {
  for (const create of [zlib.createGzip, zlib.createDeflate]) {
    const packer = create({ chunkSize: 1024 });
    const unpacked = buffer(packer.pipe(zlib.createUnzip({ chunkSize: 4096 })));
    packer.write(text);
    await new Promise((resolve) => packer.params(0, 0, resolve));
    packer.end(text);
    console.log(`${await unpacked}` === text + text, packer.bytesWritten);
  }
  await buffer(zlib.createGunzip().end()).then(console.log, (error) => console.log(error.code));
  zlib.gunzip("not gzip", (error) => console.log(error.code, error.message));
})();
