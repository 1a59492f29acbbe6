"""Runs the web-platform tests of the web's globals that Shapeling has."""
