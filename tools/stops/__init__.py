"""Stops scripts at random moments, and looks for what that has damaged."""
