// https://nodejs.org/api/environment_variables.html#dotenv
"use strict";

const { expectString } = require("support/expect");

// A quoted value may span lines. Without its closing quote it is like any other.
const ASSIGNMENT =
  /^[ \t]*(?:export +)?([^\s#=][^\n=]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(["'`].*)|([^\n#]*)).*/gm;

module.exports = function parseEnv(content) {
  const text = expectString(content, "content").replaceAll("\r", "");
  const variables = { __proto__: null };
  for (const [, name, doubleQuoted, ...others] of text.matchAll(ASSIGNMENT)) {
    const bare = others.pop();
    const quoted =
      doubleQuoted?.replaceAll("\\n", "\n") ?? others.find((each) => each !== undefined);
    variables[name.trim()] = quoted ?? bare.trim();
  }
  return variables;
};
