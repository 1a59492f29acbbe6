// Colors a regular expression. Each level of nesting starts one further along the palette.
"use strict";

// Each rule is a pattern, how far along the palette each of its groups is, and what it opens or
// closes. The first that matches applies.
const BRACED_ESCAPE = /(\\[pPu]\{)([^}]+)(\})/y;
const CHARACTER = /(\\x[^]{2}|\\[pPu]\{|\\?[^])/y;
const RULES = [
  [/(\()(\?<)(?![=!])([^>]*)(>)/y, [1, 1, 2, 1], "group"],
  [/(\()(\?(?:[:=!]|<[=!]))?/y, [1, 1], "group"],
  [/(\))/y, [0], "end of group"],
  [/(\[)/y, [1], "class"],
  [/(\\k<)([^>]*)(>)/y, [0, 1, 0]],
  [BRACED_ESCAPE, [1, 2, 1]],
  [/(\{)(?!\})(\d+)?(,)?(\d+)?(\})/y, [1, 3, 2, 3, 1]],
  [/([|^$*+?,])/y, [4]],
  [/(\.)/y, [3]],
  [CHARACTER, [2]],
];
const CLASS_RULES = [
  [/(\])/y, [1], "end of class"],
  [BRACED_ESCAPE, [2, 3, 2]],
  [/(?<!\[)(-)(?!\])/y, [3]],
  [CHARACTER, [2]],
];

module.exports = function highlight(text, palette) {
  if (palette.length === 0) return text;
  const paint = (part, level) => {
    const [on, off] = palette[Math.max(level, 0) % palette.length];
    return part ? `\x1b[${on}m${part}\x1b[${off}m` : "";
  };
  const [start, end] = [text.indexOf("/") + 1, text.lastIndexOf("/")];
  const source = text.slice(start, end);
  let painted = paint(text.slice(0, start), 0);
  let [rules, level] = [RULES, 0];
  for (let index = 0; index < source.length;) {
    const matchHere = (pattern) => Object.assign(pattern, { lastIndex: index }).exec(source);
    const [pattern, steps, effect] = rules.find(([each]) => matchHere(each));
    const [whole, ...parts] = matchHere(pattern);
    painted += parts.map((part, at) => paint(part, level + steps[at])).join("");
    index += whole.length;
    if (effect === "group") level++;
    else if (effect === "end of group") level--;
    else if (effect !== undefined) rules = effect === "class" ? CLASS_RULES : RULES;
  }
  return painted + paint("/", 0) + paint(text.slice(end + 1), 1);
};
