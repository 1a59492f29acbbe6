const m = require("mathjs/lib/browser/math.js");
console.log(
  m.evaluate("sqrt(-4) + 2^10").toString(),
  m.evaluate("5 cm to inch").toString(),
  m.derivative("x^3+sin(x)", "x").toString(),
  m.inv([
    [1, 2],
    [3, 4],
  ]),
  m.bignumber(1).div(3).toString(),
  m.fraction(0.125).toFraction(),
);
