"""A short tour of Shapeling from Python."""

import shapeling

# One call, with plain data out.
print(shapeling.eval("[1, 2, 3].map(x => x * 2)"))
print(shapeling.eval("Object.groupBy([1, 2, 3, 4, 5], n => n % 2 ? 'odd' : 'even')"))

with shapeling.Context() as context:
    # A context keeps its globals from one call to the next.
    context.eval(
        """
        class Cart {
            #prices = [];
            add(item) { this.#prices.push(priceOf(item)); return this; }
            get total() { return this.#prices.reduce((sum, price) => sum + price, 0); }
        }
        const cart = new Cart();
        async function checkout(name) { return `${name} pays ${await cart.total}`; }
        """,
        filename="cart.js",
    )

    # Scripts can call Python.
    prices = {"tea": 3, "cake": 4.5}
    context.globals["priceOf"] = lambda item: prices[item]
    context.call("cart.add", "tea")

    # An object comes back as a live handle.
    cart = context.eval("cart")
    cart["add"]("cake")
    print(cart["total"])

    # A promise gives its result.
    print(context.call("checkout", "Ada").result())

    # An error has its JavaScript stack, and the Python exception behind it.
    try:
        context.eval("cart.add('coffee')", filename="order.js")
    except shapeling.JSError as error:
        print(error.stack)
        print("caused by", repr(error.__cause__))
