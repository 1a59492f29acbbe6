// https://nodejs.org/api/util.html#utildebuglogsection-callback
"use strict";

/** NODE_DEBUG is a list of sections, in which `*` stands for anything. */
function isEnabled(section) {
  const patterns = require("node/process").env.NODE_DEBUG;
  if (!patterns) return false;
  const choices = patterns.split(",").map((each) => each.split("*").map(RegExp.escape).join(".*"));
  return new RegExp(`^(?:${choices.join("|")})$`, "i").test(section);
}

module.exports = function debuglog(section, callback) {
  let enabled;
  const isOn = () => (enabled ??= isEnabled(section));
  const withEnabled = (fn) =>
    Object.defineProperty(fn, "enabled", { get: isOn, configurable: true, enumerable: true });

  function debug(...values) {
    if (!isOn()) return;
    const { pid, stderr } = require("node/process");
    stderr.write(`${section.toUpperCase()} ${pid}: ${require("node/util").format(...values)}\n`);
  }

  return withEnabled(function logger(...values) {
    const onFirstCall = callback;
    callback = undefined;
    if (typeof onFirstCall === "function") onFirstCall(withEnabled(debug));
    debug(...values);
  });
};
