var N = 3000;
// Each number is read from the front of what is left of a long text.
var rest = ("12.5 0x1f " + " ".repeat(100)).repeat(N), sum = 0;
while (rest) {
  sum += parseFloat(rest) + parseInt(rest.slice(4));
  rest = rest.slice(110);
}
console.log(sum);
var digits = "0".repeat(200);
console.log(parseInt(digits + digits + "7"), parseFloat(" ".repeat(200) + " ".repeat(200) + "1e3"));
