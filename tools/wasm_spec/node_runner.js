// Runs the driver that is named, in Node. The input is a line of steps, and then the binaries.
"use strict";

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

const drive = runInThisContext(readFileSync(process.argv[2], "utf8"));
const input = readFileSync(0);
const lineEnd = input.indexOf("\n");
process.stdout.write(drive(input.toString("utf8", 0, lineEnd), input.subarray(lineEnd + 1)));
