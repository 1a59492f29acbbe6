const { mock } = process.getBuiltinModule("node:test");
const { markAsUncloneable } = process.getBuiltinModule("worker_threads");
const url = process.getBuiltinModule("url");

const add = mock.fn((a, b) => a + b, (a, b) => a * b, { times: 2 });
add.mock.mockImplementationOnce(() => "once");
console.log(add(2, 3), add(2, 3), add(2, 3), add.length, add.mock.calls.map((call) => call.result));

const counter = { count: 1, next() { return ++this.count; }, get twice() { return 2 * this.count; } };
const next = mock.method(counter, "next");
mock.getter(counter, "twice", () => 0);
console.log(counter.next(7), counter.twice, next.mock.calls[0].arguments, next.mock.calls[0].this === counter);
mock.reset();
console.log(counter.next(), counter.twice, next.mock.callCount());

for (const value of [{}, new Map(), new Date(0), Uint8Array.of(1), [], () => {}, 1]) markAsUncloneable(value);
markAsUncloneable(counter);
try {
  structuredClone([counter]);
} catch ({ name, message }) {
  console.log(name, message);
}

console.log(url.resolve("zz:abc", "foo/../../../bar"), url.resolve("a", "../../b"));
