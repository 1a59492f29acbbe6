// Patterns as a shell has them: `*`, `?`, `[a-z]`, `**`, `{a,b}` and `+(a|b)` with its kin.
"use strict";

const ANY_FOLDERS = "**";
const INNERMOST_BRACES = /(?<!\\)\{(?:([^{}]*,[^{}]*)|(-?\d+)\.\.(-?\d+))\}/;
const TOKEN = /\\.|[?*+@!]\(|\[[!^]?\]?[^\]]*\]|./gs;

function expandBraces(pattern) {
  const found = INNERMOST_BRACES.exec(pattern);
  if (!found) return [pattern];
  const [whole, list, from, to] = found;
  const count = (_, step) => Number(from) + step * Math.sign(to - from);
  const choices = list?.split(",") ?? Array.from({ length: Math.abs(to - from) + 1 }, count);
  const [before, after] = [
    pattern.slice(0, found.index),
    pattern.slice(found.index + whole.length),
  ];
  return [...new Set(choices.flatMap((choice) => expandBraces(`${before}${choice}${after}`)))];
}

/** A test of one name, or the name itself if it has no wildcard. */
function compileName(name) {
  if (name === ANY_FOLDERS || !/[*?[(\\]/.test(name)) return name;
  const groups = []; // The sign before each parenthesis that is open.
  const source = name.replace(TOKEN, (token, at) => {
    if (token[0] === "\\") return RegExp.escape(token.at(-1));
    if (token.length === 2 && token[1] === "(" && name.includes(")", at)) {
      groups.push(token[0]);
      return token[0] === "!" ? "(?!(?:" : "(?:";
    }
    if (token === ")" && groups.length > 0) {
      const sign = groups.pop();
      if (sign !== "!") return sign === "@" ? ")" : `)${sign}`;
      return `)${RegExp.escape(name.slice(at + 1))}$).*`;
    }
    if (token === "|" && groups.length > 0) return token;
    if (token[0] === "[" && token.length > 2) return token.replace(/^\[!/, "[^");
    return { "*": ".*", "?": "." }[token] ?? RegExp.escape(token);
  });
  // A wildcard never stands for the dot that hides a file.
  return new RegExp(`^${name[0] === "." ? "(?!\\.\\.?$)" : "(?!\\.|$)"}${source}$`, "s");
}

/** For each alternative, its parts between the slashes: names, RegExps and `ANY_FOLDERS`. */
function compile(pattern) {
  return expandBraces(pattern).map((each) => each.split(/\/+/).map(compileName));
}

function matchesName(name, part) {
  return typeof part === "string" ? name === part : part.test(name);
}

function matchesFrom(names, parts) {
  if (parts.length === 0) return names.length === 0 || (names.length === 1 && names[0] === "");
  if (names.length === 0) return false;
  const [part, ...others] = parts;
  if (part !== ANY_FOLDERS)
    return matchesName(names[0], part) && matchesFrom(names.slice(1), others);
  const hidden = names.findIndex((name) => name[0] === ".");
  const most = hidden < 0 ? names.length : hidden;
  for (let skipped = 0; skipped <= most; skipped++) {
    if (matchesFrom(names.slice(skipped), others)) return true;
  }
  return false;
}

function matches(path, pattern) {
  return compile(pattern).some((parts) => matchesFrom(path.split(/\/+/), parts));
}

module.exports = { ANY_FOLDERS, compile, matches, matchesName };
