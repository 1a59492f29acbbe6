// A context's globals are its sandbox's properties, and its built-ins are its own.
const vm = process.getBuiltinModule("vm");
const sandbox = vm.createContext({ count: 1 });
const script = new vm.Script("count += 1; var named = this.count; function f() {} []");
console.log(script.runInContext(sandbox) instanceof Array, sandbox.count, sandbox.named, typeof sandbox.f);
console.log(vm.runInContext("let hidden = 1; [typeof process, typeof require].join()", sandbox));
console.log("hidden" in sandbox, vm.runInContext("hidden", sandbox));
console.log(vm.compileFunction("return a + b", ["a"], { contextExtensions: [{ b: 2 }] })(1));
for (const run of [
  () => vm.runInNewContext("for (;;);", {}, { timeout: 20 }),
  () => vm.runInNewContext("eval('1')", {}, { contextCodeGeneration: { strings: false } }),
  () => new vm.Script("a b"),
]) {
  try {
    run();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
console.log(vm.runInThisContext("new Error().stack", { filename: "x.js", lineOffset: 9 }).split("\n")[1]);
