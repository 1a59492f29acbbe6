"""The `shapeling` command."""
