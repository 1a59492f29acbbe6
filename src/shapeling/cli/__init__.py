"""The `shapeling` command."""

__stops__ = "in calls"
__holds__ = "nothing"
