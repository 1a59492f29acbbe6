import * as R from "ramda";
console.log(
  R.pipe(
    R.range(1),
    R.filter((x) => x % 2),
    R.map(R.multiply(3)),
    R.splitEvery(2),
  )(12),
  R.over(R.lensPath(["a", 0]), R.inc, { a: [1] }),
  R.toString(R.groupBy(R.prop("t"), [{ t: 1 }, { t: 2 }])),
  R.equals(new Map([[1, [2]]]), new Map([[1, [2]]])),
  R.transduce(R.compose(R.map(R.add(1)), R.take(2)), R.flip(R.append), [], [1, 2, 3]),
);
