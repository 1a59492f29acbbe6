// Runs Shapeling under Pyodide. A script never leaves this thread, so the page can always end it.
/* global DOWNLOAD_SIZE */

/** Pyodide says nothing of its downloads, so they are counted on their way to it. */
function countDownloads() {
  const plainFetch = fetch;
  let loaded = 0;
  globalThis.fetch = async (url, options) => {
    const response = await plainFetch(url, options);
    if (!response.ok) postMessage({ type: "failed", text: `${response.url}: ${response.status}` });
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        postMessage({ type: "progress", loaded, total: DOWNLOAD_SIZE });
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}

async function load() {
  countDownloads();
  const folder = new URL("pyodide/", location.href).href;
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const [pyodide, engine] = await Promise.all([
    loadPyodide({ indexURL: folder, packageBaseUrl: folder }),
    fetch("engine.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(engine, "zip");
  return pyodide.pyimport("playground.python.runs");
}

const fail = (error) =>
  postMessage({ type: "failed", text: String(error).trim().split("\n").at(-1) });
const write = (level, text) => postMessage({ type: "output", level, text });

load().then((runs) => {
  addEventListener("message", ({ data: { action, script } }) => {
    try {
      postMessage({ type: "done", result: JSON.parse(runs[action](script, write)) });
    } catch (error) {
      fail(error);
    }
  });
  postMessage({ type: "ready" });
}, fail);
