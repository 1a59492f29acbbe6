// How many bits of color a terminal has, going by the environment.
"use strict";

const FORCED_DEPTHS = { __proto__: null, "": 4, 1: 4, true: 4, 2: 8, 3: 24 };
const CI_DEPTHS = {
  APPVEYOR: 8,
  BUILDKITE: 8,
  CIRCLECI: 24,
  DRONE: 8,
  GITEA_ACTIONS: 24,
  GITHUB_ACTIONS: 24,
  GITLAB_CI: 8,
  TRAVIS: 8,
};
const TRUE_COLOR_TERMINALS = /truecolor|^(mosh|terminator|xterm-kitty)$/;
const COLOR_TERMINALS =
  /ansi|color|linux|direct|^(con\d*x\d|rxvt|screen|xterm|vt100|vt220)|^(eterm|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/;

function depthOfProgram({ TERM_PROGRAM: program, TERM_PROGRAM_VERSION: version }) {
  if (program === "iTerm.app") return !version || /^[0-2]\./.test(version) ? 8 : 24;
  if (program === "HyperTerm" || program === "MacTerm") return 24;
  return program === "Apple_Terminal" ? 8 : undefined;
}

function depthOfTerminal({ COLORTERM: colors, TERM: terminal = "" }) {
  const name = terminal.toLowerCase();
  if (colors === "truecolor" || colors === "24bit" || TRUE_COLOR_TERMINALS.test(name)) return 24;
  if (name.startsWith("xterm-256")) return 8;
  return colors || COLOR_TERMINALS.test(name) ? 4 : 1;
}

function colorDepth(env) {
  if (env.FORCE_COLOR !== undefined) return FORCED_DEPTHS[env.FORCE_COLOR] ?? 1;
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || env.TERM === "dumb") return 1;
  if (env.TMUX) return 24;
  if ("TF_BUILD" in env && "AGENT_NAME" in env) return 4;
  if ("CI" in env) {
    const service = Object.keys(CI_DEPTHS).find((name) => name in env);
    return CI_DEPTHS[service] ?? (env.CI_NAME === "codeship" ? 8 : 1);
  }
  if ("TEAMCITY_VERSION" in env) return /^(9\.0*[1-9]|\d\d+\.)/.test(env.TEAMCITY_VERSION) ? 4 : 1;
  return depthOfProgram(env) ?? depthOfTerminal(env);
}

module.exports = { colorDepth };
