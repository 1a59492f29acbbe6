const { Duplex, PassThrough, Readable, Transform, Writable, compose, duplexPair, promises } =
  process.getBuiltinModule("stream");
const { text } = process.getBuiltinModule("stream/consumers");

function trace(name, stream) {
  for (const type of ["pause", "resume", "drain", "end", "finish", "error", "close"]) {
    stream.on(type, () => console.log(name, type));
  }
  return stream;
}

async function backpressure() {
  const source = trace("source", new Readable({ read() {} }));
  const sink = new Writable({
    highWaterMark: 2,
    write(chunk, encoding, callback) {
      console.log("write", `${chunk}`);
      setImmediate(callback);
    },
  });
  source.pipe(trace("sink", sink));
  for (const chunk of ["ab", "c", "de", null]) source.push(chunk);
  await promises.finished(sink);
}

async function corking() {
  const sink = new Writable({
    construct: (callback) => setTimeout(callback),
    writev(requests, callback) {
      console.log(requests.map(({ chunk }) => `${chunk}`));
      callback();
    },
  });
  sink.cork();
  sink.write("a");
  sink.end("b");
  await promises.finished(sink);
  console.log((await new Promise((resolve) => sink.write("c", resolve))).code);
}

function sizedReads() {
  const source = new Readable({ read() {}, encoding: "utf8" });
  for (const byte of Buffer.from("añb€")) source.push(Buffer.of(byte));
  console.log(source.read(2), source.read(5), source.unshift("<"), source.read());
}

async function failure() {
  const stages = [
    Readable.from(["a", "b"]),
    new Transform({ transform: (chunk, encoding, callback) => callback(new Error("no")) }),
    new PassThrough(),
  ];
  await promises.pipeline(stages).catch((error) => console.log(error.message));
  console.log(stages.map((stage) => stage.destroyed));
}

async function combinations() {
  async function* upper(source) {
    for await (const chunk of source) yield `${chunk}`.toUpperCase();
  }
  console.log(await text(compose(upper, new PassThrough()).end("composed")));
  console.log(await text(Duplex.from(Promise.resolve("promised"))));
  console.log(await text(Readable.fromWeb(Readable.toWeb(Readable.from(["there ", "and back"])))));
  const [near, far] = duplexPair();
  near.end("paired");
  console.log(await new Promise((resolve) => far.once("data", resolve)));
  const squares = Readable.from([1, 2, 3, 4, 5]).map(async (n) => n * n, { concurrency: 2 });
  console.log(await squares.drop(1).take(3).toArray());
}

(async () => {
  for (const step of [backpressure, corking, sizedReads, failure, combinations]) await step();
})();
