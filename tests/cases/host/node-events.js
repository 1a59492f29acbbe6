const EventEmitter = process.getBuiltinModule("events");

const emitter = new EventEmitter();
emitter.on("newListener", (type, listener) => console.log("new", type, listener.name));
emitter.on("removeListener", (type) => console.log("gone", type));
function late() {
  console.log("late");
}
emitter.on("a", function first(...args) {
  console.log("first", args, this === emitter);
  emitter.off("a", late);
});
emitter.on("a", late);
emitter.prependOnceListener("a", function single() {
  console.log("single");
});
console.log(emitter.listeners("a").length, emitter.rawListeners("a")[0].listener.name);
console.log(emitter.emit("a", 1, 2), emitter.emit("a"), emitter.emit("b"));
console.log(emitter.removeAllListeners().eventNames());

for (const value of [new RangeError("bad"), { not: "an error" }]) {
  try {
    emitter.emit("error", value);
  } catch (error) {
    console.log(error.code, error.message);
  }
}

(async () => {
  setTimeout(() => emitter.emit("ready", 1, 2));
  console.log(await EventEmitter.once(emitter, "ready"));

  const controller = new AbortController();
  const events = EventEmitter.on(emitter, "n", { signal: controller.signal });
  for (const n of [1, 2]) emitter.emit("n", n);
  controller.abort("enough");
  try {
    for await (const args of events) console.log(args);
  } catch (error) {
    console.log(error.name, error.cause, emitter.eventNames());
  }

  const capturing = new EventEmitter({ captureRejections: true });
  capturing.on("work", () => Promise.reject(new Error("rejected")));
  capturing.emit("work");
  console.log((await EventEmitter.once(capturing, "error"))[0].message);
})();
