var N = 5000;
// A string grows by every route other than `+`.
var a = "", b = "", c = "", d = "", e = "";
for (var i = 0; i < N; i++) {
  a = `${a}<li>item ${i}</li>`;
  b = b.concat("<li>item ", i, "</li>");
  c = String(c).toString().valueOf() + "<li>item " + i;
  d = d.padEnd(d.length + 16, "ab");
  e = String.raw`<b>${i}${e}</b>`;
}
for (var s of [a, b, c, d, e]) console.log(s.length, s.slice(0, 12), s.slice(-12));
