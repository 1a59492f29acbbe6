// path, querystring, punycode and url, on awkward input.
const [path, querystring, url] = ["path", "querystring", "url"].map(process.getBuiltinModule);
const show = (...values) => console.log(JSON.stringify(values));

for (const { basename, dirname, extname, normalize, parse, relative, join } of [path.posix, path.win32]) {
  for (const each of ["", "/", "//a", "a/b/", "../a/../..", "/a/.b", "a.b.", "C:a", "C:\\a\\..\\..", "\\\\s\\t\\u.v"]) {
    show(basename(each), dirname(each), extname(each), normalize(each), parse(each), join(each, "..", "x"));
  }
  show(relative("/a/b/c", "/a/d"), relative("/a", "/a"));
}
show(["a/b.js", "a/.b.js", "b.js", "a/b.ts"].map((each) => path.matchesGlob(each, "a/**/*.{js,c}")));
show(querystring.parse("a=1&a=2&b=%zz+c&&=d&e"), querystring.stringify({ a: [1, "é "], b: null }));
show(url.domainToASCII("bücher.test"), url.domainToUnicode("xn--bcher-kva.test"));
for (const each of ["HTTP://u:p@A.test:80/x y?q=1#h", "//a/b?c", "mailto:a@b.test", "http://[::1]:8"]) {
  show(url.parse(each, true), url.resolve(each, "./z?w"));
}
show(url.pathToFileURL("/a b/#c%").href, url.fileURLToPath("file://host/share/%C3%A9", { windows: true }));
