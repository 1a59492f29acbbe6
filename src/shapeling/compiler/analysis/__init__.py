"""What both tiers work out from a syntax tree, and have to agree on."""

__stops__ = "anywhere"
