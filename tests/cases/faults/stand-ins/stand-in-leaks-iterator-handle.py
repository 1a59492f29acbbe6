"""In the quickjs stand-in a generator object is a quickjs.Object, like any other object."""

import shapeling.compat

shapeling.compat.install("quickjs")
import quickjs

context = quickjs.Context()
pages = context.eval("(function* () { yield 'one' })()")
assert isinstance(pages, quickjs.Object), type(pages)
assert context.eval("pages => pages.next().value")(pages) == "one"
