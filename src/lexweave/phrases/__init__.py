"""Word order and idioms."""
