require("core-js/actual");
console.log(
  [3, 1].toSorted(),
  Object.groupBy([1, 2], (x) => x % 2),
  new Set([1]).union(new Set([2])).size,
  Iterator.from([1, 2])
    .map((x) => x * 2)
    .toArray(),
  structuredClone(new Map([[1, 2]])),
  new URL("http://a/?b=1").searchParams.get("b"),
  atob("YQ"),
);
