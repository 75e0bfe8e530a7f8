"""Pure maths on integers and sparse matrices."""
