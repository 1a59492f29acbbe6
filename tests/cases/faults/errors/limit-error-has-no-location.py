"""A time limit should tell which function of the customer's script was running."""

import shapeling

try:
    shapeling.eval(
        "function culprit() { for (;;); }\nculprit()", filename="rule.js", time_limit=0.2
    )
except shapeling.TimeLimitError as error:
    told = f"{error} {getattr(error, 'stack', '')} {getattr(error, '__notes__', '')}"
    assert "culprit" in told, told
