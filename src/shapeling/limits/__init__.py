"""What keeps a script within its time and memory, and the engine whole under stops and forks."""

__stops__ = "anywhere"
__holds__ = "support"
