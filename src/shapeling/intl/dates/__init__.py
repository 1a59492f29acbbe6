"""Dates and times: https://unicode.org/reports/tr35/tr35-dates.html"""

__stops__ = "anywhere"
