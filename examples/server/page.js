// The shop's page, as React components.
"use strict";

const { createElement: h } = require("react");
const { renderToString } = require("react-dom/server");

// It has a bug, on purpose: with no columns, this loop never ends.
function toRows(products, columns) {
  const rows = [];
  for (let start = 0; start < products.length; start += columns) {
    rows[start] = products.slice(start, start + columns);
  }
  return rows.filter(Boolean);
}

function Row({ products }) {
  const cells = products.map(({ name, price }) => h("td", { key: name }, `${name}: €${price}`));
  return h("tr", null, cells);
}

function Shop({ customer, products, columns }) {
  const rows = toRows(products, columns).map((row, key) => h(Row, { key, products: row }));
  return h("main", null, h("h1", null, `Hello, ${customer}`), h("table", null, h("tbody", null, rows)));
}

module.exports = (props) => renderToString(h(Shop, props));
