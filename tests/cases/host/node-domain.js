const domain = process.getBuiltinModule("domain");
const EventEmitter = process.getBuiltinModule("events");

function create(name) {
  return domain.create().on("error", (error) => console.log(name, error.message, error.domainThrown));
}
function fail(message) {
  throw new Error(message);
}

const first = create("first");
console.log(first.run((n) => [n, process.domain === first], 1), Boolean(process.domain));
first.run(() => setTimeout(() => process.nextTick(fail, "later"), 1));
first.intercept(console.log)(null, "result");
first.intercept(console.log)(new Error("passed"));

const emitter = new EventEmitter();
first.add(emitter);
emitter.emit("error", new Error("emitted"));
emitter.once("error", () => console.log("its own")).emit("error", new Error("heard"));

setTimeout(() => {
  const inner = domain.create().on("error", (error) => fail(`${error.message} again`));
  create("outer").run(() => inner.run(fail, "nested"));
}, 200);
