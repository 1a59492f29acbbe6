"""WebAssembly modules from npm, on Shapeling beside pywasm and wasmtime."""
