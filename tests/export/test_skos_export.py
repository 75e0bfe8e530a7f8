import pytest
from rdflib import RDF, SKOS, Graph, Literal
from reviewing import HOSTILE

from lexweave.errors import UsageError


def read(project, tmp_path):
    report = project.export("skos", tmp_path / "out.ttl", base_uri="https://example.com/terms")
    return Graph().parse(tmp_path / "out.ttl"), report


@pytest.mark.parametrize("name", ["extended", "thesaurus"])
def test_the_integrity_conditions_hold(name, request, tmp_path):
    graph, _ = read(request.getfixturevalue(name), tmp_path)
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    assert scheme not in concepts
    for concept in concepts:
        assert concept.startswith("https://example.com/terms/")
        (preferred,) = graph.objects(concept, SKOS.prefLabel)
        assert (concept, SKOS.altLabel, preferred) not in graph
        assert (concept, SKOS.inScheme, scheme) in graph
        assert not set(graph.transitive_objects(concept, SKOS.broader)) & set(graph.objects(concept, SKOS.related))
    for one, inverse in (SKOS.broader, SKOS.narrower), (SKOS.related, SKOS.related):
        assert set(graph.subject_objects(one)) == {(b, a) for a, b in graph.subject_objects(inverse)} != set()
    tops = concepts - set(graph.subjects(SKOS.broader))
    assert tops == set(graph.objects(scheme, SKOS.hasTopConcept)) == set(graph.subjects(SKOS.topConceptOf))
    for word in HOSTILE:
        concept = graph.value(predicate=SKOS.prefLabel, object=Literal(word, "en"))
        assert graph.value(concept, SKOS.definition) == Literal(f"means {word}", "en")


def test_the_base_comes_along_up_to_its_root(extended, tmp_path):
    graph, report = read(extended, tmp_path)
    heron = graph.value(predicate=SKOS.altLabel, object=Literal("hern", "en"))
    path = [str(graph.value(step, SKOS.prefLabel)) for step in graph.transitive_objects(heron, SKOS.broader)]
    assert path == ["heron", "bird", "animal", "entity"]
    assert [line.split(":")[0] for line in report.left_out] == ["heron and animal"]


@pytest.mark.parametrize("uri", ["terms", "https://example.com/a b", "https://example.com/>"])
def test_a_base_that_is_no_uri_is_refused(toy, tmp_path, uri):
    with pytest.raises(UsageError, match="not a URI"):
        toy.export("skos", tmp_path / "out.ttl", base_uri=uri)
