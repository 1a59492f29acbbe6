"""Putting text in order: https://unicode.org/reports/tr10/"""

__stops__ = "anywhere"
