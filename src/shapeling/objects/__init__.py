"""Values and V8's object model: maps, dictionaries, elements and the caches on them."""

__stops__ = "anywhere"
__holds__ = "values"
