"""A Python traceback should show a JavaScript error's cause, and an AggregateError's errors."""

import traceback

import shapeling

lost = []
for source in [
    "throw new Error('outer', { cause: new Error('root reason') })",
    "throw new AggregateError([new Error('root reason')], 'outer')",
]:
    try:
        shapeling.eval(source)
    except shapeling.JSError as error:
        if "root reason" not in "".join(traceback.format_exception(error)):
            lost.append(source)
assert not lost, lost
