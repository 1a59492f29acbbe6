"""Runs Node's own tests of the modules that Shapeling has."""
