"""Mangled text for the two parsers, JavaScript's and that of regular expressions."""
