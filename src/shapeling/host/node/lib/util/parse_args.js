// https://nodejs.org/api/util.html#utilparseargsconfig
"use strict";

const { codedError, invalidArgType, invalidArgValue } = require("support/errors");
const { expectArray, expectBoolean, expectObject, expectString } = require("support/expect");

/** What a prototype has is no setting. */
const own = (holder, key) => (Object.hasOwn(holder, key) ? holder[key] : undefined);
const usageError = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);
const looksLikeOption = (text) => text?.length > 1 && text[0] === "-";

function readOption(name, config) {
  const path = `options.${name}`;
  expectObject(config, path);
  const option = { __proto__: null, ...config };
  const { type, short, multiple, default: fallback } = option;
  if (type !== "string" && type !== "boolean") {
    throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  }
  if ("short" in option && expectString(short, `${path}.short`).length !== 1) {
    throw invalidArgValue(`${path}.short`, short, "must be a single character");
  }
  if ("multiple" in option) expectBoolean(multiple, `${path}.multiple`);
  if (fallback === undefined) return option;
  const expectItem = type === "string" ? expectString : expectBoolean;
  if (!multiple) expectItem(fallback, `${path}.default`);
  else
    expectArray(fallback, `${path}.default`).forEach((item, i) =>
      expectItem(item, `${path}.default[${i}]`),
    );
  return option;
}

function tokenize(args, options) {
  const tokens = [];
  let index = 0;
  const takesValue = (name) => options.get(name)?.type === "string";

  function addOption(name, rawName, inline) {
    const token = { kind: "option", name, rawName, index, value: inline, inlineValue: undefined };
    if (inline !== undefined) token.inlineValue = true;
    else if (takesValue(name) && (args[index + 1] ?? null) !== null) {
      Object.assign(token, { value: args[++index], inlineValue: false });
    }
    tokens.push(token);
  }

  /** In `-abcfile`, the first option that takes a value has the rest. */
  function addShortOptions(letters) {
    for (let at = 0; at < letters.length; at++) {
      const letter = letters[at];
      const name = [...options].find(([, option]) => option.short === letter)?.[0] ?? letter;
      const rest = takesValue(name) ? letters.slice(at + 1) : "";
      addOption(name, `-${letter}`, rest || undefined);
      at += rest.length;
    }
  }

  for (let areOptionsOver = false; index < args.length; index++) {
    const arg = args[index];
    if (areOptionsOver || !looksLikeOption(arg)) {
      tokens.push({ kind: "positional", index, value: arg });
    } else if (arg === "--") {
      tokens.push({ kind: "option-terminator", index });
      areOptionsOver = true;
    } else if (arg[1] === "-") {
      const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(arg);
      addOption(name, `--${name}`, inline);
    } else {
      addShortOptions(arg.slice(1));
    }
  }
  return tokens;
}

function unknownOption({ rawName }, allowPositionals) {
  const hint =
    ". To specify a positional argument starting with a '-', place it at the end of the command " +
    `after '--', as in '-- ${JSON.stringify(rawName)}`;
  return usageError("UNKNOWN_OPTION", `Unknown option '${rawName}'${allowPositionals ? hint : ""}`);
}

function checkValue({ name, rawName, value, inlineValue }, { type, short }) {
  const refuse = (message) => usageError("INVALID_OPTION_VALUE", message);
  const spellings = `${short ? `-${short}, ` : ""}--${name}`;
  if (type === "string" && typeof value !== "string") {
    throw refuse(`Option '${spellings} <value>' argument missing`);
  }
  if (type === "boolean" && value !== undefined) {
    throw refuse(`Option '${spellings}' does not take an argument`);
  }
  if (!inlineValue && looksLikeOption(value)) {
    const shortExample = rawName.startsWith("--") ? "" : ` or '${rawName}-XYZ'`;
    throw refuse(
      `Option '${rawName}' argument is ambiguous.\n` +
        `Did you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use '--${name}=-XYZ'${shortExample}.`,
    );
  }
}

function storeOption(values, token, options, { strict, allowNegative, allowPositionals }) {
  const isNegative = allowNegative && token.name.startsWith("no-") && token.value === undefined;
  const name = isNegative ? token.name.slice("no-".length) : token.name;
  if (strict) {
    const isKnown = options.has(token.name) || options.get(name)?.type === "boolean";
    if (!isKnown) throw unknownOption(token, allowPositionals);
    checkValue(token, options.get(token.name) ?? options.get(name));
  }
  token.name = name;
  if (name === "__proto__") return;
  const value = token.value ?? !isNegative;
  if (options.get(name)?.multiple) (values[name] ??= []).push(value);
  else values[name] = value;
}

module.exports = function parseArgs(config = {}) {
  const flag = (name, fallback) => expectBoolean(own(config, name) ?? fallback, name);
  const args = expectArray(own(config, "args") ?? require("node/process").argv.slice(2), "args");
  const strict = flag("strict", true);
  const allowPositionals = flag("allowPositionals", !strict);
  const rules = { strict, allowPositionals, allowNegative: flag("allowNegative", false) };
  const given = Object.entries(expectObject(own(config, "options") ?? {}, "options"));
  const options = new Map(given.map(([name, option]) => [name, readOption(name, option)]));

  const tokens = tokenize(args, options);
  const result = { values: { __proto__: null }, positionals: [] };
  if (flag("tokens", false)) result.tokens = tokens;
  for (const token of tokens) {
    if (token.kind === "option") storeOption(result.values, token, options, rules);
    if (token.kind !== "positional") continue;
    if (!allowPositionals) {
      const problem = "This command does not take positional arguments";
      throw usageError("UNEXPECTED_POSITIONAL", `Unexpected argument '${token.value}'. ${problem}`);
    }
    result.positionals.push(token.value);
  }
  for (const [name, option] of options) {
    if (option.default !== undefined && name !== "__proto__")
      result.values[name] ??= option.default;
  }
  return result;
};
