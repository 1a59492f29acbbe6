"""Generates the engine's locale data from CLDR."""
