import M from "markdown-it";
console.log(
  M({ linkify: true, typographer: true }).render(
    '# Hi "there" &copy;\n\n- a\n- **b** http://münchen.de/x\n\n| a | b |\n|--|--:|\n| 1 | 2 |\n\n```js\nx<y\n```',
  ),
);
