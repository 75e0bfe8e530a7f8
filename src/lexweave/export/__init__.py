"""Tables, wordnets, thesauri and graphs in other programs' formats."""
