"""What the runners of outside suites share: the checkout, the workers and the ratchet."""
