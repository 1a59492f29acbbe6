const I = require("immutable");
let m = I.Map();
for (let i = 0; i < 500; i++) m = m.set("k" + i, i);
console.log(
  m.size,
  m.hashCode(),
  m.keySeq().take(5).toArray(),
  I.fromJS({ a: [1, { b: 2 }] })
    .updateIn(["a", 1, "b"], (x) => x + 1)
    .toString(),
  I.Range(0, Infinity)
    .filter((x) => x % 7 == 0)
    .take(4)
    .toList()
    .toJS(),
  I.Record({ a: 1 })({ a: 2 }).toJSON(),
  I.OrderedSet([3, 1, 2]).sort().toString(),
);
