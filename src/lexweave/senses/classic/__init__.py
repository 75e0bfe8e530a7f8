"""The sense methods of Dorow (2006), each under its name, computed when first asked for."""
