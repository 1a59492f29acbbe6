"""Copies of plain data, into a realm and out of it. Each is exact, or else refused."""

__stops__ = "anywhere"
