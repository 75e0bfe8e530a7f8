"""`export`."""

import shlex
from typing import Annotated

import typer

from lexweave.cli.app import Json, Output, ProjectPath, app
from lexweave.cli.printing import print_written, warn

_NAMED = 10


@app.command()
def export(
    project: ProjectPath,
    what: Annotated[
        str,
        typer.Argument(
            metavar="WHAT",
            help="wordnet, skos, solr, graphml, decisions, or a table: words, links, senses, similar, synonyms, "
            "sense-synonyms, idioms, phrases, order or proposals.",
        ),
    ],
    output: Output,
    base_uri: Annotated[str | None, typer.Option(metavar="URI", help="skos: what each URI starts with.")] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="solr: add the corpus's variants, and unreviewed synonyms this sure."),
    ] = None,
    around: Annotated[str | None, typer.Option(metavar="WORD", help="graphml: only this word's neighbours.")] = None,
    min_weight: Annotated[float | None, typer.Option(help="graphml: only edges of this weight or more.")] = None,
    reviewers: Annotated[bool, typer.Option("--reviewers", help="Name the people who decided.")] = False,
    id: Annotated[str | None, typer.Option(help="wordnet: the lexicon's id, which starts every new id.")] = None,
    title: Annotated[str | None, typer.Option(help="wordnet, skos: the title.")] = None,
    version: Annotated[str | None, typer.Option(help="wordnet: the version. Default: 1.0.")] = None,
    license: Annotated[str | None, typer.Option(metavar="URL", help="wordnet, skos: the licence.")] = None,
    email: Annotated[str | None, typer.Option(help="wordnet: a contact address.")] = None,
    as_json: Json = False,
) -> None:
    """Write a table, accepted work, search rules or a graph.

    A table's extension picks .jsonl, .tsv, .csv or .parquet; links, similar and synonyms may also be .graphml.

    \b
    Examples:
      lexweave export wiki senses -o senses.csv
      lexweave export wiki wordnet -o extension.xml
      lexweave export wiki skos -o thesaurus.ttl --base-uri https://example.org/terms/
      lexweave export wiki solr -o synonyms.txt --min-confidence 0.5
      lexweave export wiki graphml -o crane.graphml --around crane
    """
    import lexweave

    report = lexweave.open(project).export(
        what,
        output,
        base_uri=base_uri,
        min_confidence=min_confidence,
        around=around,
        min_weight=min_weight,
        reviewers=reviewers,
        id=id,
        title=title,
        version=version,
        license=license,
        email=email,
    )
    print_written(report, output, as_json)
    if as_json:
        return
    for warning in report.warnings:
        warn(warning)
    undefined = f"New {'concepts' if what == 'skos' else 'synsets'} that lack a definition"
    for heading, items in ("Left out, wholly or in part", report.left_out), (undefined, report.undefined):
        if items:
            more = [f"and {len(items) - _NAMED:,} more, which --json lists"] if len(items) > _NAMED else []
            warn("\n  ".join([f"{heading} ({len(items):,}):", *items[:_NAMED], *more]))
    if report.undefined:
        accept = f"lexweave review {shlex.quote(str(project))} accept"
        warn(f"Write one with: {accept} WORD --definition TEXT")
        warn(f"Or quote the corpus, where it has one: {accept} --all --status accepted --quote-definition")
