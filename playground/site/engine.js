// The page's side of the worker.

export class Stopped extends Error {}

export class Engine {
  #worker = null;
  #job = null;
  isReady = false;

  /** `listener` has `progress(loaded, total)`, `ready()`, `output(level, text)` and `failed(text)`. */
  constructor(listener) {
    this.listener = listener;
    this.#start();
  }

  get isBusy() {
    return this.#job !== null;
  }

  /** What is asked for while the engine loads waits for it. */
  run(action, script) {
    this.stop();
    if (!this.#worker) this.#start();
    return new Promise((resolve, reject) => {
      this.#job = { message: { action, script }, resolve, reject };
      if (this.isReady) this.#worker.postMessage(this.#job.message);
    });
  }

  /** A running worker hears nothing, so it is replaced. */
  stop() {
    if (!this.isBusy) return;
    if (this.isReady) {
      this.#end();
      this.#start();
    }
    this.#takeJob().reject(new Stopped());
  }

  #start() {
    this.#worker = new Worker("worker.js", { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = ({ message }) =>
      this.#receive({ type: "failed", text: message ?? "worker.js did not load" });
  }

  #end() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    [this.#worker, this.isReady] = [null, false];
  }

  #takeJob() {
    const job = this.#job;
    this.#job = null;
    return job;
  }

  #receive(message) {
    if (message.type === "progress") {
      this.listener.progress(message.loaded, message.total);
    } else if (message.type === "output") {
      this.listener.output(message.level, message.text);
    } else if (message.type === "ready") {
      this.isReady = true;
      if (this.#job) this.#worker.postMessage(this.#job.message);
      this.listener.ready();
    } else if (message.type === "done") {
      this.#takeJob().resolve(message.result);
    } else {
      this.#end();
      this.#takeJob()?.reject(new Stopped());
      this.listener.failed(message.text);
    }
  }
}
