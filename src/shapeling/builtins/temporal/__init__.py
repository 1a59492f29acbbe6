"""https://tc39.es/proposal-temporal/#sec-temporal-objects

Each class has a module, which is imported when a script first needs it.
"""

from shapeling.runtime.intrinsics import Namespace

__stops__ = "anywhere"

temporal_object = Namespace("Temporal")
temporal_object.to_string_tag("Temporal")
temporal_object.has_members(
    "Now PlainDate PlainTime PlainDateTime ZonedDateTime Duration "
    "Instant PlainYearMonth PlainMonthDay"
)
