"""Random WebAssembly modules: valid ones to run beside Node, and mangled ones for the decoder."""
