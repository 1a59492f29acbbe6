import { h, createContext } from "preact";
import { useState, useContext } from "preact/hooks";
import { render } from "preact-render-to-string";
const C = createContext(1);
const A = ({ n }) => {
  const [s] = useState(n);
  return h("li", { style: { marginTop: s }, class: 'a"' }, useContext(C), "<&>");
};
console.log(
  render(
    h(
      C.Provider,
      { value: 7 },
      h(
        "ul",
        null,
        [1, 2].map((n) => h(A, { n })),
      ),
    ),
  ),
);
