// Listeners, their options, and signals.
const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};

const target = new EventTarget();
const removed = () => console.log("never");
target.addEventListener("a", function (event) {
  console.log(this === target, event.eventPhase, event.detail, event.composedPath().length);
  target.removeEventListener("a", removed);
  attempt(() => target.dispatchEvent(event));
}, { once: true });
target.addEventListener("a", removed);
target.addEventListener("a", { handleEvent: (event) => event.preventDefault() });
console.log(target.dispatchEvent(new CustomEvent("a", { cancelable: true, detail: 7 })));
console.log(target.dispatchEvent(new Event("a")));

attempt(() => new Event());
attempt(() => target.addEventListener("a", 1));
attempt(() => target.dispatchEvent({}));
attempt(() => new AbortSignal());

const controller = new AbortController();
const either = AbortSignal.any([controller.signal, AbortSignal.timeout(1e6)]);
const nested = AbortSignal.any([either]);
target.addEventListener("b", removed, { signal: nested });
nested.onabort = () => console.log("nested", nested.reason);
controller.signal.onabort = (event) => console.log("source", event.isTrusted, nested.aborted);
controller.abort("why");
target.dispatchEvent(new Event("b"));
console.log(controller, target);
attempt(() => AbortSignal.abort().throwIfAborted());

const soon = AbortSignal.timeout(1);
setTimeout(() => console.log(soon.reason.name), 30);
