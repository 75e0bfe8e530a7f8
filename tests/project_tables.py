"""Everything that a build computes, in a form that can be compared."""

import lexweave


def tables_of(path):
    project = lexweave.open(path)
    return {name: project.table(name).rows() for name in ("words", "links", "senses", "similar", "synonyms", "idioms")}


def files_of(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file() and file.name != "build.lock"}
