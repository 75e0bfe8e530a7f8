"""PDF, which holds letters at positions: they are put together into lines, into reading order and into paragraphs."""
