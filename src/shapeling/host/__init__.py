"""What the host adds to the language: console, timers, web globals and module resolution."""
