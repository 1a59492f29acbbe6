"""Compiled code, kept in memory for other contexts and on disk for other processes."""

__stops__ = "anywhere"
