// Totals up some orders, slowly. `shapeling explain` says why,
// and fast.js is this script with the advice taken.

function createOrder(id) {
  const order = {};
  if (id % 2 === 0) order.coupon = 5;
  if (id % 3 === 0) order.shipping = 7;
  order.price = 10 + (id % 90);
  order.count = 1 + (id % 4);
  if (id % 5 === 0) order.note = "gift";
  return order;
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
  delete totals.draft;
  for (let round = 0; round < rounds; round++) addOrders(totals, orders);
  return `${totals.items} items, ${totals.cents} cents`;
}

console.log(main(100));
