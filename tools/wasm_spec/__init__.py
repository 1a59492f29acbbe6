"""Runs WebAssembly's own test suite through the JavaScript API."""
