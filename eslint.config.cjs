const { recommended } = require("@eslint/js").configs;

const readOnly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));
const BROWSER =
  "MouseEvent Response TransformStream URL URLSearchParams Worker addEventListener clearTimeout " +
  "console document fetch history location navigator postMessage setTimeout";

module.exports = [
  recommended,
  {
    // The library sees the language's own globals, and none of the host's.
    files: ["src/shapeling/host/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: readOnly("Temporal") },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-globals": ["error", "global"], // Only `sourceType` has declared it.
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
      strict: ["error", "global"],
    },
  },
  {
    files: ["src/shapeling/inspect/**/*.js", "playground/**/*.js"],
    languageOptions: { sourceType: "module", globals: readOnly(BROWSER) },
  },
];
