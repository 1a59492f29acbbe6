// Each line of input is a JSON array of requests: "run" or "validate", a space, and a module in
// base64. It is answered by an array of their outcomes.
"use strict";

const { createHash } = require("node:crypto");
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { runInThisContext } = require("node:vm");

const drive = runInThisContext(readFileSync(`${__dirname}/driver.js`, "utf8"));
const digest = (buffer) => createHash("sha1").update(new Uint8Array(buffer)).digest("hex");

function answer(request) {
  const [action, text] = request.split(" ");
  const bytes = Buffer.from(text, "base64");
  try {
    if (action === "run") return drive(bytes, digest);
    new WebAssembly.Module(bytes);
    return [];
  } catch (error) {
    return [`${error}`];
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(JSON.parse(line).map(answer)));
});
