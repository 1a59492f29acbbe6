var N = 4000;
// Each call touches a few characters of a long text.
var text = "one_w\u20acrd_of_a_long_text ".repeat(N), other = "a" + text, count = 0;
var sticky = /\S+ /y, all = /_(\w)/g, long = text.slice(0, 96);
for (var i = 0; i < text.length; i += 24) {
  count += text.startsWith("one", i) + text.endsWith(" ", i) + text.includes("of", i);
  count += (text.lastIndexOf(" ", i) < i) + (text.lastIndexOf(long, i) === i);
  count += text.split(" ", 2).length + text.split(/ /, 2).length + /t $/.test(text);
  count += sticky.test(text) + all.exec(text)[1].length + (text < other);
  if (i % 240 === 0) count += text.localeCompare(other);
}
console.log(count);
