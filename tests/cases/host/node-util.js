// The options of `util.inspect`, and the rest of `util`.
const util = process.getBuiltinModule("util");
const { inspect } = util;

class Box {
  content = { numbers: Array.from({ length: 12 }, (_, i) => i * 1000), text: "some\ntext" };
  "a key" = new Set([2n, null]);
  get size() {
    return 1;
  }
}

for (const options of [
  { colors: true },
  { compact: false, sorted: true, maxArrayLength: 2 },
  { compact: true, breakLength: 30, maxStringLength: 3 },
  { compact: 1, numericSeparator: true },
  { showHidden: true, getters: true, depth: 0 },
]) {
  console.log(JSON.stringify(inspect(new Box(), options).split("\n"), null, 1));
}
console.log(
  inspect(new Proxy([1], {}), { showProxy: true }),
  Object.setPrototypeOf(new Box(), null),
);
console.log(JSON.stringify(inspect(/^(?<a>[b-d]){2,}\k<a>/u, { colors: true })));

const custom = {
  [inspect.custom]: (depth, options, inner) => [depth, options.own, inner === inspect],
};
inspect.defaultOptions.depth = 5;
console.log(inspect({ custom }, { own: "option" }), [[[[[[[1]]]]]]]);
console.log(util.format("%s|%d|%i|%j|%O|%c|%%", -0, "0x10", 1.5, [1], { a: 1 }, "css", "rest"));

const styled = util.styleText(["bold", "red"], "text", { validateStream: false });
console.log(JSON.stringify(styled), util.stripVTControlCharacters(styled));
console.log(util.diff("kitten", "sitting").join(" "));
console.log(util.parseEnv("A=1 # note\nexport B='x\ny'\n# C=3\nD=\"a\\nb\""));
console.log(String(new util.MIMEType('Text/HTML ; Charset="utf-8"; a="b c"; charset=x')));
console.log(
  util.getSystemErrorName(-2),
  util.types.isAsyncFunction(async () => {}),
);

const options = { verbose: { type: "boolean", short: "v" }, out: { type: "string", short: "o" } };
console.log(util.parseArgs({ args: ["-vofile", "--", "-x"], options, allowPositionals: true }));
try {
  util.parseArgs({ args: ["--out"], options });
} catch (error) {
  console.log(error.code, error.message);
}

const halve = util.promisify((number, callback) => callback(null, number / 2));
util.callbackify(halve)(3, console.log);
