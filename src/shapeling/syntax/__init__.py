"""From source text to a syntax tree with resolved scopes. `parse` holds the entry points.

The parser is one object whose class is built up in layers, each in its own file:

    tokenizer, declarations, terminals, patterns, literals, expressions, functions, classes,
    statements, modules

A layer declares as abstract the few methods that it needs from those above it.
"""

__stops__ = "anywhere"
__holds__ = "support"
