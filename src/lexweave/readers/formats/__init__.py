"""One module for each format: a function from an open input to its documents."""
