// What `assert` accepts, and what it says when it does not.
const assert = process.getBuiltinModule("assert");

function check(name, ...args) {
  try {
    assert[name](...args);
    console.log(name, "holds");
  } catch (error) {
    console.log(name, error.name, error.code, error.generatedMessage, error.operator);
    console.log(error.message);
  }
}

function loop(value) {
  const node = { value };
  node.next = node;
  return node;
}

const raise = (error) => () => {
  throw error;
};
const many = (last) => [...Array(12).keys(), last];

check("strictEqual", 1, 2);
check("strictEqual", "a long enough text", "a long enough test");
check("strictEqual", {}, {});
check("notStrictEqual", "same", "same");
check("equal", 1, "1");
check("deepEqual", new Set([1, { a: "2" }]), new Set(["1", { a: 2 }]));
check("deepEqual", { a: 1 }, { a: 2 });
check("deepStrictEqual", loop(1), loop(1));
check("deepStrictEqual", loop(1), loop(2));
check("deepStrictEqual", new Map([[{}, [NaN]]]), new Map([[{}, [NaN]]]));
check("deepStrictEqual", many("x"), many("y"));
check("deepStrictEqual", Array(1), [undefined]);
check("deepStrictEqual", Float64Array.of(0), Float64Array.of(-0));
check("notDeepStrictEqual", { a: [] }, { a: [] });
check("partialDeepStrictEqual", { a: [1, 2, 3], b: 1 }, { a: [1, 3] });
check("match", "abc", /d/);
check("throws", () => {}, TypeError);
check("throws", raise(new RangeError("no")), TypeError);
check("throws", raise(new Error("no")), { message: /^n/ });
check("throws", raise(new Error("no")), { message: "yes", name: "Error" });
check("doesNotThrow", raise(new Error("no")));
check("ifError", new Error("no"));
check("fail");

try {
  assert.ok(many(")").length === 0);
} catch (error) {
  console.log(error.message);
}

class Point {
  x = 1;
}
new assert.Assert({ skipPrototype: true }).deepEqual(new Point(), { x: 1 });
assert.rejects(async () => {}, /no/).catch((error) => console.log(error.message));
