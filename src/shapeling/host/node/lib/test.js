// https://nodejs.org/api/test.html: tests, suites and hooks, run one after another.
"use strict";

const process = require("node/process");
const { withAbsent } = require("node/absent");
const { createTracker } = require("node/test/mock");
const { show } = require("support/errors");

class Test {
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  hasFailed = false;
  isSuite = false;
  #children = [];
  // Subtests wait for each other, and those of a suite for the suite's turn.
  #turn = Promise.withResolvers();
  #queue = this.#turn.promise;

  constructor(parent, name, options, body) {
    Object.assign(this, { parent, name, body, skip: options.skip, todo: options.todo });
    this.depth = parent ? parent.depth + 1 : -1;
  }

  add(child) {
    this.#children.push(child);
    return (this.#queue = this.#queue.then(() => child.run()));
  }

  open() {
    this.#turn.resolve();
  }

  async runHooks(kind, context) {
    const isOnce = !kind.endsWith("Each");
    if (kind === "beforeEach") await this.parent?.runHooks(kind, context);
    for (const hook of isOnce ? this.hooks[kind].splice(0) : this.hooks[kind]) {
      await callBody(hook, context);
    }
    if (kind === "afterEach") await this.parent?.runHooks(kind, context);
  }

  async run() {
    const context = createContext(this);
    let failure = "";
    try {
      if (!this.skip) await this.#runBody(context);
    } catch (error) {
      this.hasFailed = true;
      failure = `\n${show(error)}`;
    }
    this.hasFailed ||= this.#children.some((child) => child.hasFailed && !child.todo);
    if (this.hasFailed && !this.todo) process.exitCode = 1;
    const mark = this.skip ? "﹣" : this.hasFailed ? "✖" : "✔";
    const note = this.skip ? " # SKIP" : this.todo ? " # TODO" : "";
    process.stdout.write(`${"  ".repeat(this.depth)}${mark} ${this.name}${note}${failure}\n`);
  }

  async #runBody(context) {
    await this.parent.runHooks("before", context);
    if (!this.isSuite) await this.parent.runHooks("beforeEach", context);
    try {
      this.open();
      await callBody(this.body, context);
      for (let queue; queue !== this.#queue;) await (queue = this.#queue);
    } finally {
      await this.runHooks("after", context);
      if (!this.isSuite) await this.parent.runHooks("afterEach", context);
      context.mock.reset();
    }
  }
}

/** With a second parameter, it says when it is done by calling that. */
function callBody(body, context) {
  if (body.length < 2) return body.call(context, context);
  return new Promise((resolve, reject) => {
    body.call(context, context, (error) => (error ? reject(error) : resolve()));
  });
}

/** Each of the name, the options and the function may be left out. */
function readArguments(args, defaults) {
  const body = args.find((each) => typeof each === "function") ?? (() => {});
  const name = typeof args[0] === "string" ? args[0] : body.name || "<anonymous>";
  return [name, { ...args.find((each) => typeof each === "object"), ...defaults }, body];
}

function hookAdders(owner) {
  const kinds = Object.keys(root.hooks);
  return Object.fromEntries(
    kinds.map((kind) => [kind, (hook) => void owner().hooks[kind].push(hook)]),
  );
}

function createContext(owner) {
  return {
    name: owner.name,
    assert: { ...require("node/assert") },
    mock: createTracker(),
    diagnostic: (message) => void process.stdout.write(`ℹ ${message}\n`),
    skip: () => void (owner.skip = true),
    todo: () => void (owner.todo = true),
    test: (...args) => owner.add(new Test(owner, ...readArguments(args))),
    ...hookAdders(() => owner),
  };
}

const root = new Test(null, "", {});
root.open();
process.once("beforeExit", () => root.runHooks("after", {}));
let describing = root;

function addTest(args, defaults) {
  const done = describing.add(new Test(describing, ...readArguments(args, defaults)));
  return describing === root ? done : Promise.resolve();
}

function addSuite(args, defaults) {
  const [name, options, body] = readArguments(args, defaults);
  const parent = describing;
  let described;
  describing = Object.assign(new Test(parent, name, options, () => described), { isSuite: true });
  try {
    parent.add(describing);
    if (!options.skip) described = body({ name });
  } finally {
    describing = parent;
  }
}

function withVariants(add) {
  const variant =
    (defaults) =>
    (...args) =>
      add(args, defaults);
  return Object.assign(variant({}), {
    skip: variant({ skip: true }),
    todo: variant({ todo: true }),
    only: variant({}),
  });
}

const test = withVariants(addTest);
const suite = withVariants(addSuite);
const mock = createTracker();
Object.assign(
  test,
  { test, it: test, suite, describe: suite, mock },
  hookAdders(() => describing),
);

module.exports = withAbsent("test", test, "run");
