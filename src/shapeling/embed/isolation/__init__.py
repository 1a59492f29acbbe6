"""`IsolatedContext`: a context in a child process, which the parent does not trust."""

__stops__ = "in calls"
