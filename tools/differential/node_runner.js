// Each line of input is a JSON array of programs. It is answered by an array of their outcomes.
const readline = require("node:readline");
const vm = require("node:vm");

function show(value) {
  if (Object(value) === value || typeof value === "symbol") return typeof value;
  if (typeof value === "string" && value.length > 100_000) return `string of ${value.length}`;
  return `${typeof value} ${Object.is(value, -0) ? "-0" : value}`;
}

function run(program) {
  const lines = [];
  const context = vm.createContext(Object.create(null), { microtaskMode: "afterEvaluate" });
  context.print = (...values) => void lines.push(values.map(show).join(", "));
  try {
    vm.runInContext(program, context, { timeout: 2000 });
  } catch (error) {
    lines.push(error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? "timed out" : "uncaught exception");
  }
  return lines;
}

process.on("unhandledRejection", () => {});
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(JSON.parse(line).map(run)));
});
