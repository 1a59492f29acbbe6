"""What generated code keeps for one place in the source: a slow path, and its feedback."""

__stops__ = "anywhere"
