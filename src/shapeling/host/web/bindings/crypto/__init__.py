"""The Python under `crypto.subtle` and `node:crypto`.

`hashes`, `derivation` and `entropy` need only the standard library. Ciphers and public keys are the
work of the package `cryptography`, and their modules may be loaded only after `extra` has found it.
"""

__stops__ = "anywhere"
