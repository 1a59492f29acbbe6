const P = require("papaparse");
const r = P.parse('a;b\r\n1;"x;""y"""\r\ntrue;2020-01-01T00:00:00Z', {
  header: true,
  dynamicTyping: true,
});
console.log(r, P.unparse(r.data));
