"""Wordnets: reading them, and walking their hierarchy."""

from lexweave.wordnet.concepts import Concept, wordnet_from_concepts
from lexweave.wordnet.loading import load_wordnet
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.records import Lexicon, Synset

__all__ = ["Concept", "Lexicon", "Synset", "Wordnet", "load_wordnet", "wordnet_from_concepts"]
