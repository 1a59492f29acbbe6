"""Generated programs, run under each way of compiling and under Node."""
