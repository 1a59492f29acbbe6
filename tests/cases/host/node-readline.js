const readline = process.getBuiltinModule("readline");
const { PassThrough, Readable } = process.getBuiltinModule("stream");

function terminal(options) {
  const input = new PassThrough();
  const output = Object.assign(new PassThrough({ encoding: "utf8" }), { columns: 30 });
  const rl = readline.createInterface({ input, output, terminal: true, ...options });
  rl.on("line", (line) => console.log("line", JSON.stringify(line)));
  return (keys) => {
    input.emit("data", keys);
    console.log(JSON.stringify([rl.line, rl.cursor, output.read()]));
  };
}

const press = terminal({ completer: (line) => [["print", "private"], line] });
for (const keys of ["one two", "\x1b[1;5D", "\x0b", "\x01", "\x19", "\x1f", "\r\n"]) press(keys);
for (const keys of ["p", "\t", "\t", "\x15", "\x1b[A", "日本", "\x7f", "\r"]) press(keys);

const keyboard = new PassThrough();
readline.emitKeypressEvents(keyboard);
keyboard.on("keypress", (text, key) => console.log(JSON.stringify([text, key])));
keyboard.emit("data", "A\x03\x1bb\x1b[3;2~\x1bOP\x1b[200~");

(async () => {
  const input = Readable.from(["a\r", "\nb\n\nc", "d"]);
  for await (const line of readline.createInterface({ input })) console.log([line]);

  const rl = readline.promises.createInterface({ input: new PassThrough() });
  const answer = rl.question("Name? ");
  rl.write("Ada\n");
  console.log(await answer);
  await rl.question("?", { signal: AbortSignal.abort() }).catch(({ name }) => console.log(name));
  rl.close();
  await rl.question("?").catch(({ code }) => console.log(code));
})();
