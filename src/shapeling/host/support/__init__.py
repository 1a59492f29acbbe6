"""What the web's globals and Node's modules are both built on."""

__stops__ = "anywhere"
