"""Files of every supported format, as a stream of documents."""
