// slow.js after the advice of `shapeling explain`: every order has the same keys, and
// nothing is deleted.

function createOrder(id) {
  return {
    coupon: id % 2 === 0 ? 5 : undefined,
    shipping: id % 3 === 0 ? 7 : undefined,
    price: 10 + (id % 90),
    count: 1 + (id % 4),
    note: id % 5 === 0 ? "gift" : undefined,
  };
}

function addOrders(totals, orders) {
  for (let i = 0; i < orders.length; i++) {
    const order = orders[i];
    totals.items += order.count;
    totals.cents += order.price * order.count;
  }
}

function main(rounds) {
  const orders = [];
  for (let id = 0; id < 120; id++) orders[id] = createOrder(id);
  const totals = { items: 0, cents: 0, draft: true };
  totals.draft = undefined;
  for (let round = 0; round < rounds; round++) addOrders(totals, orders);
  return `${totals.items} items, ${totals.cents} cents`;
}

console.log(main(100));
