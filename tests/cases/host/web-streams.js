// Readable, writable and transform streams, and those that the host supplies.
const bytes = (...values) => new Uint8Array(values);
const failure = (promise) => promise.then(console.log, (error) => console.log("rejected", error));

async function backpressure() {
  let next = 0;
  const log = [];
  const source = new ReadableStream({
    pull: (controller) => (next < 4 ? controller.enqueue(next++) : controller.close()),
  });
  const doubler = new TransformStream({
    transform: (chunk, controller) => controller.enqueue(chunk * 2),
    flush: (controller) => controller.enqueue("end"),
  });
  const sink = new WritableStream({ write: async (chunk) => void log.push(chunk) });
  await source.pipeThrough(doubler).pipeTo(sink);
  console.log(log, source, sink);
}

async function errors() {
  const cancel = (reason) => console.log("canceled", reason);
  const failing = new WritableStream({ write: () => Promise.reject("full") });
  await failure(new ReadableStream({ pull: (c) => c.enqueue(1), cancel }).pipeTo(failing));
  const aborter = new AbortController();
  const sink = new WritableStream({ abort: (reason) => console.log("aborted", reason) });
  const piping = new ReadableStream({ cancel }).pipeTo(sink, { signal: aborter.signal });
  setTimeout(() => aborter.abort("enough"));
  await failure(piping);
}

async function ownBuffers() {
  const stream = new ReadableStream({
    type: "bytes",
    pull({ byobRequest }) {
      byobRequest.view.set([1, 0, 2].slice(0, byobRequest.view.length));
      byobRequest.respond(Math.min(3, byobRequest.view.length));
    },
  });
  const view = new Uint16Array(3);
  const { value } = await stream.getReader({ mode: "byob" }).read(view, { min: 3 });
  console.log(value, view.buffer.detached);
}

async function branches() {
  const [left, right] = ReadableStream.from(["a", Promise.resolve("b")]).tee();
  console.log(await Array.fromAsync(left), await Array.fromAsync(right));
  const original = ReadableStream.from([{ moved: true }]);
  const moved = structuredClone(original, { transfer: [original] });
  console.log(original.locked, await Array.fromAsync(moved));
}

async function codecs() {
  const text = ReadableStream.from(["é\ud83d", "\ude00".padEnd(200000, "x")])
    .pipeThrough(new TextEncoderStream())
    .pipeThrough(new CompressionStream("gzip"))
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream());
  const whole = (await Array.fromAsync(text)).join("");
  console.log(whole.length, whole.slice(0, 5));
  const corrupt = ReadableStream.from([bytes(1, 2, 3)]).pipeThrough(new DecompressionStream("gzip"));
  await Array.fromAsync(corrupt).catch((error) => console.log(error.name, error.code));
}

(async () => {
  for (const part of [backpressure, errors, ownBuffers, branches, codecs]) await part();
})();
