"""https://unicode.org/reports/tr35/#Likely_Subtags"""

from .tables import supplemental
from .tags import Tag

__stops__ = "anywhere"


def maximize(tag: Tag) -> Tag:
    """It is left as it is if nothing is known of its language."""
    language, script, region = tag[:3]
    script, region = script.replace("Zzzz", ""), region.replace("ZZ", "")
    if language != "und" and script and region:
        return tag
    for subtags in ((script, region), (script,), (region,), ()):
        if all(subtags) and (
            found := supplemental("likelySubtags").get("-".join((language, *subtags)))
        ):
            likely = Tag(*found.split("-"))
            return tag._replace(
                language=likely.language if language == "und" else language,
                script=script or likely.script,
                region=region or likely.region,
            )
    return tag


def minimize(tag: Tag) -> Tag:
    full = maximize(tag)
    trials = full._replace(script="", region=""), full._replace(script=""), full._replace(region="")
    return next((each for each in trials if maximize(each) == full), full)
