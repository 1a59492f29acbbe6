"""The `shapeling` command."""

__stops__ = "in calls"
