const Z = require("jszip/dist/jszip.js");
const z = new Z();
z.file("a/é.txt", "hello ".repeat(200), { date: new Date(1e12), createFolders: false });
z.generateAsync({ type: "base64", compression: "DEFLATE" })
  .then((b) => {
    console.log(b);
    return Z.loadAsync(b, { base64: true });
  })
  .then((z) => z.file("a/é.txt").async("string"))
  .then((s) => console.log(s.length));
