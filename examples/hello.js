// shapeling run --script examples/hello.js

function* fibonacci() {
  for (let [a, b] = [0n, 1n]; ; [a, b] = [b, a + b]) yield a;
}
console.log(fibonacci().drop(100).take(2).toArray());

const { year, month } = /(?<year>\d{4})-(?<month>\d\d)/.exec("Released 2026-06").groups;
console.log({ year, month, shared: new Set("shape").intersection(new Set("speed")) });

(async () => console.log(await Promise.all([1, 2, 3].map(async n => n ** 2))))();
