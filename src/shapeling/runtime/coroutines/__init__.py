"""Code that suspends: generators, async functions, and the promises that resume them."""

__stops__ = "anywhere"
