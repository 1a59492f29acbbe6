"""https://tc39.es/ecma262/#sec-regexp-regular-expression-objects"""

from . import constructor, legacy, matching, prototype, replacing
from .constructor import regexp_create
from .instances import JSRegExp, is_regexp, pristine_state, regexp_state
from .matching import NO_LIMIT, match_pristine, search_pristine, split_limit, split_pristine
from .prototype import escape_pattern
from .replacing import replace_pristine, splice
from .substitution import get_substitution, parse_template

__stops__ = "anywhere"

__all__ = [
    "NO_LIMIT",
    "JSRegExp",
    "constructor",
    "escape_pattern",
    "get_substitution",
    "is_regexp",
    "legacy",
    "match_pristine",
    "matching",
    "parse_template",
    "pristine_state",
    "prototype",
    "regexp_create",
    "regexp_state",
    "replace_pristine",
    "replacing",
    "search_pristine",
    "splice",
    "split_limit",
    "split_pristine",
]
