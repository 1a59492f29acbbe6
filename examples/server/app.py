"""A FastAPI app that renders React pages through a pool of contexts. In this folder:

    npm install
    pip install fastapi uvicorn
    uvicorn app:app

Then open /shop/Ada. With ?columns=0 the page's script never ends, and only that request fails.
"""

import logging
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from fastapi import FastAPI, HTTPException
from fastapi.responses import HTMLResponse

import shapeling


@dataclass
class Product:
    name: str
    price: Decimal


PRODUCTS = [
    Product("Tea", Decimal("2.50")),
    Product("Cake", Decimal("3.10")),
    Product("Soup", Decimal("4.00")),
]


def for_scripts(value: object) -> object:
    """What JavaScript gets for a value that has no exact form there."""
    if isinstance(value, Product):
        return vars(value)
    if isinstance(value, Decimal):
        return str(value)
    raise TypeError(f"scripts do not get a {type(value).__name__}")


def make_context() -> shapeling.Context:
    context = shapeling.Context(
        module_root=Path(__file__).parent,
        env={"NODE_ENV": "production"},
        default=for_scripts,
        time_limit=3,
        memory_limit=128 * 2**20,
    )
    # Loading React and compiling it on first use take longer than a request may.
    render = context.globals["render"] = context.require("./page.js", time_limit=120)
    render({"customer": "", "products": PRODUCTS, "columns": 1}, time_limit=120)
    return context


pool = shapeling.Pool(make_context, size=4)
app = FastAPI()


# FastAPI gives a plain `def` a thread, so that a script holds up no other request.
@app.get("/shop/{customer}", response_class=HTMLResponse)
def shop(customer: str, columns: int = 2) -> str:
    props = {"customer": customer, "products": PRODUCTS, "columns": columns}
    try:
        with pool.take(timeout=60) as context:
            return f"<!doctype html>{context.call('render', props)}"
    except TimeoutError:
        raise HTTPException(503, "The shop is busy") from None
    except shapeling.LimitError as error:
        logging.getLogger(__name__).error("%s", error.stack or error)
        raise HTTPException(500, "The page took too much to render") from None
