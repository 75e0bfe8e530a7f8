"""Accepted work as a SKOS concept scheme, in Turtle."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from lexweave.errors import UsageError
from lexweave.export.report import Exported, growth_report
from lexweave.review.growth import Growth
from lexweave.review.text import UNWRITABLE
from lexweave.wordnet.records import UPWARD, Lexicon

EXAMPLE_URI = "https://example.org/thesaurus/"
_PREFIXES = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix dct: <http://purl.org/dc/terms/> .\n"
_ILI = "http://globalwordnet.org/ili/"
_URI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]+:[^\x00-\x20<>"{}|^`\\]+')

Statements = dict[str, list[str]]  # each property's values, in Turtle


def write_skos(
    growth: Growth, lexicon: Lexicon, base_uri: str | None, reviewers: Mapping[str, str], path: Path
) -> Exported:
    """Synsets of a base wordnet are included where accepted work touches them, and all the way up from there."""
    space = base_uri or EXAMPLE_URI
    if not _URI.fullmatch(space):
        raise UsageError(f"{space!r} is not a URI. Give an absolute one without spaces, such as {EXAMPLE_URI}")
    space += "" if space.endswith(("/", "#", ":")) else ":" if space.startswith("urn:") else "/"
    language, scheme = lexicon.language.replace("_", "-"), f"<{space}scheme>"

    def uri(synset: str) -> str:
        return f"<{space}{quote(synset, safe='')}>"

    touched = growth.additions.keys() | {end for source, _, target in growth.links for end in (source, target)}
    included = sorted(touched.union(*map(growth.ancestors, touched)))
    concepts = {synset: _concept(growth, synset, language, reviewers) for synset in included}
    tops = [synset for synset in included if not growth.neighbours(synset, "up")]
    for synset, concept in concepts.items():
        concept["skos:inScheme"].append(scheme)
        for parent in growth.neighbours(synset, "up"):
            concept["skos:broader"].append(uri(parent))
            concepts[parent]["skos:narrower"].append(uri(synset))
    for synset in tops:
        concepts[synset]["skos:topConceptOf"].append(scheme)
    new = sum(added.new for added in growth.additions.values())
    report = growth_report(growth, {"concepts": len(concepts), "new concepts": new, "top concepts": len(tops)})
    for source, relation, target in sorted(growth.links):
        if relation in UPWARD:
            continue
        if growth.path(source, target) or growth.path(target, source):
            names = f"{growth.name(source)} and {growth.name(target)}"
            report.left_out.append(f"{names}: SKOS forbids relating a concept to one that it is under.")
        else:
            concepts[source]["skos:related"].append(uri(target))
            concepts[target]["skos:related"].append(uri(source))
    blocks = [_block(scheme, _scheme(growth, lexicon, language) | {"skos:hasTopConcept": list(map(uri, tops))})]
    blocks += [_block(uri(synset), concept) for synset, concept in concepts.items()]
    path.write_bytes("\n".join([_PREFIXES, *blocks]).encode())
    if base_uri is None:
        report.warnings.append(f"The URIs start with {EXAMPLE_URI}. Give your own with --base-uri before you publish.")
    return report


def _scheme(growth: Growth, lexicon: Lexicon, language: str) -> Statements:
    base, title = growth.base.wordnet.lexicon, _literal(lexicon.label, language)
    credit = ", ".join(filter(None, (f"{base.label} {base.version}", base.url, base.license)))
    licence = f"<{lexicon.license}>" if _URI.fullmatch(lexicon.license) else _literal(lexicon.license)
    return {
        "a": ["skos:ConceptScheme"],
        "skos:prefLabel": [title],
        "dct:title": [title],
        "dct:license": [licence] if lexicon.license else [],
        "dct:source": [_literal(credit)] if growth.base.specifier else [],
    }


def _concept(growth: Growth, synset: str, language: str, reviewers: Mapping[str, str]) -> Statements:
    view, added = growth.view(synset), growth.additions.get(synset)
    decisions, own = (added.decisions, added.definition) if added else ((), None)
    labels = list(dict.fromkeys(_literal(lemma, language) for lemma in view.lemmas))
    examples = [example for decision in decisions for example in decision.examples]
    return defaultdict(
        list,
        {
            "a": ["skos:Concept"],
            "skos:prefLabel": labels[:1],
            "skos:altLabel": labels[1:],
            "skos:definition": [_literal(text, language) for text in (view.definition, own and own.text) if text],
            "skos:example": [_literal(example.text, language) for example in examples],
            "dct:source": [_literal(quoted.source) for quoted in (own, *examples) if quoted and quoted.source],
            "dct:contributor": [_literal(reviewers[each.key]) for each in decisions if each.key in reviewers],
            "skos:exactMatch": [f"<{_ILI}{quote(view.ili)}>"] if view.ili else [],
        },
    )


def _literal(text: str, language: str = "") -> str:
    """Every escape that JSON writes is also Turtle's."""
    return json.dumps(UNWRITABLE.sub(" ", text), ensure_ascii=False) + (language and f"@{language}")


def _block(subject: str, statements: Statements) -> str:
    lines = [f"{name} {', '.join(dict.fromkeys(values))}" for name, values in statements.items() if values]
    return f"{subject} " + " ;\n    ".join(lines) + " .\n"
