"""Real programs: Octane for speed, and npm libraries for correctness."""
