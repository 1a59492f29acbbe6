// The Console class, and the global console when a script listens in on it.
const { Console } = process.getBuiltinModule("console");
const { Writable } = process.getBuiltinModule("stream");

const written = [];
const stream = new Writable({
  write(chunk, encoding, callback) {
    written.push(String(chunk));
    callback();
  },
});
const own = new Console({ stdout: stream, groupIndentation: 4, inspectOptions: { depth: 0 } });
own.group("group");
own.error("%s\n", "two", { a: {} });
own.count();
own.groupEnd();
own.table(new Map([["key", [1]]]));
new Console({ stdout: stream, colorMode: true }).dir([1]);
console.log(written.splice(0), console instanceof Console);

process.stdout.write = (text) => written.push(text);
console.count();
delete process.stdout.write;
console.log(written);
