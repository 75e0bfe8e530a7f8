"""The methods of Biemann, Bordag and Quasthoff (2004) and of Dorow (2006), computed when first asked for."""
