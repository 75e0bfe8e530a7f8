"""The text layer: documents, and the shards that hold them as tagged tokens."""
