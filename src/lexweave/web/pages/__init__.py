"""The pages, by subject."""

from lexweave.web.pages import concordance, decisions, exports, home, lists, review, similarity, tagging, word

ROUTERS = [
    module.router for module in (home, word, concordance, similarity, lists, tagging, review, decisions, exports)
]
