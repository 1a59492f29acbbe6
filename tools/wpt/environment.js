// What the tests expect of the page that the suite's server would make for them.
"use strict";

(path, readResource, collectGarbage) => {
  globalThis.GLOBAL = { isWindow: () => false, isWorker: () => false, isShadowRealm: () => false };
  const href = `https://web-platform.test/${path}`;
  globalThis.location = {
    href,
    pathname: `/${path}`,
    search: "",
    origin: "null",
    toString: () => href,
  };
  globalThis.gc = () => void collectGarbage();
  // The checks of Web IDL take a global that they do not know to have next to no interfaces.
  if (path.includes("idlharness")) globalThis.Window = Object;

  // A shared memory is how the tests get a SharedArrayBuffer, whose constructor browsers hide.
  if (!path.startsWith("wasm/")) {
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct: (Memory, [type]) =>
        type.shared ? { buffer: new SharedArrayBuffer(type.initial * 65536) } : new Memory(type),
    });
  }

  // The suite's data files come from the checkout. Any other request is the engine's to answer.
  const engineFetch = globalThis.fetch;
  globalThis.fetch = async (url, ...rest) => {
    const data = typeof url === "string" && !url.includes(":") && readResource(url);
    if (!data) return engineFetch(url, ...rest);
    const bytes = new Uint8Array(data);
    const text = async () => new TextDecoder().decode(bytes);
    return {
      ok: true,
      arrayBuffer: async () => bytes.buffer,
      bytes: async () => bytes,
      json: async () => JSON.parse(await text()),
      text,
    };
  };

  const tests = new Set();
  const completion = Promise.withResolvers();
  let status;
  const describe = (test) => `[${test.name}] ${test.message ?? "It never finished."}`;
  return {
    watch() {
      setup({ explicit_done: true });
      add_test_state_callback((test) => tests.add(test));
      add_completion_callback((_, harnessStatus) => {
        status = harnessStatus;
        completion.resolve();
      });
    },
    finish() {
      done();
      return completion.promise;
    },
    results: () => [
      tests.size,
      [...tests].filter((test) => test.status !== test.PASS).map(describe),
    ],
    problem() {
      return status?.status === status?.OK ? "" : `The harness failed: ${status.message}`;
    },
  };
};
