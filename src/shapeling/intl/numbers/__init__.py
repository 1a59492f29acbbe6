"""Numbers: https://unicode.org/reports/tr35/tr35-numbers.html"""

__stops__ = "anywhere"
