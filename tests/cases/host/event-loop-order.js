// Ticks, jobs, timers, events and immediates run in Node's order, and carry their async context.
const { AsyncLocalStorage } = process.getBuiltinModule("async_hooks");
const fs = process.getBuiltinModule("fs");
const storage = new AsyncLocalStorage();
const log = (name) => () => console.log(name, storage.getStore());

function queueAll(place) {
  storage.run(place, () => {
    setTimeout(log("timer"), 0);
    setImmediate(() => {
      log("immediate")();
      process.nextTick(log("its tick"));
    });
    setImmediate(log("next immediate"));
    Promise.resolve().then(() => {
      process.nextTick(log("tick of a job"));
      queueMicrotask(log("job of a job"));
    });
    process.nextTick(() => {
      queueMicrotask(log("job of a tick"));
      process.nextTick(log("tick of a tick"));
    });
  });
}

const timer = setTimeout(() => {
  console.log(timer.hasRef(), typeof +timer);
  queueAll("in a timer");
}, 1);
clearTimeout(+setTimeout(log("cleared")));
setInterval(() => {}, 1e6).unref();

process.once("beforeExit", () => fs.exists("absent", () => queueAll("in an event")));
process.on("uncaughtException", (error, origin) => console.log(origin, error.message));
process.on("unhandledRejection", (reason, promise) => promise.catch(log(reason)));
process.on("rejectionHandled", log("handled late"));
process.on("exit", (code) => console.log("exit", code));
Promise.reject("rejected");
process.once("beforeExit", () => {
  process.nextTick(() => {
    throw new Error("from a tick");
  });
});
