const { deserialize, serialize } = process.getBuiltinModule("v8");

const cycle = { list: [] };
cycle.list.push(cycle, cycle.list);
const error = new RangeError("far", { cause: [1] });
error.stack = "RangeError: far";
const values = [
  [undefined, null, true, false, 0, -0, -1, 300, -(2 ** 31), 2 ** 40, 1.5, 0n, -(2n ** 70n)],
  ["", "é", "€", "a€", "€".repeat(70)],
  { a: 1, 7: 2, ["__proto__"]: 3 },
  Object.assign([1], { 3: 2, x: 3 }),
  [new Date(5), /a/dgimsy, /b/v, Object(1), Object("a"), Object(true), Object(1n)],
  new Map([[[1], new Set([2, "b"])]]),
  [Buffer.from("ab"), Int16Array.of(1, -2).subarray(1)],
  cycle,
  error,
];
for (const value of values) {
  const bytes = serialize(value);
  console.log(bytes.toString("hex"), deserialize(bytes));
}

console.log(new Uint8Array(deserialize(serialize(Uint8Array.of(1, 2).buffer))));

for (const fail of [
  () => serialize({ f() {} }),
  () => serialize(new WeakMap()),
  () => deserialize(Buffer.from("junk")),
  () => deserialize(serialize([1, "abc"]).subarray(0, 8)),
]) {
  try {
    fail();
  } catch ({ message }) {
    console.log(message);
  }
}
