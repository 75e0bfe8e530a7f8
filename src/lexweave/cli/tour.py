"""What `demo` shows of a project, and what it suggests next."""

import shlex
from pathlib import Path

from lexweave.api.project import Project
from lexweave.cli.printing import say
from lexweave.cli.show import print_heading, print_sense
from lexweave.cli.status import print_summary


def print_tour(project: Project, path: Path) -> None:
    words, terms = project.clearest_ambiguous(3), project.terms(limit=20).filter(pos="NOUN")["term"].head(4)
    print_summary(project.info())
    say("\nWords with clearly different senses", bold=True)
    for word in words:
        print_heading(word)
        for sense in word.senses()[:2]:
            print_sense(sense.to_dict(1), members=6)
    say("\nSimilar words", bold=True)
    for term in terms:
        say(f"{term}: {', '.join(project.word(term).similar(6)['other'])}", indent=2)
    say("\nFixed expressions", bold=True)
    say("; ".join(project.table("idioms")["phrase"].head(8)), indent=2)
    say("\nTry next (after `uv run`, if you ran this so)", bold=True)
    folder, example = shlex.quote(str(path)), shlex.quote(words[0].word)
    for command in (f"show {folder} {example}", f"evidence {folder} {example} --sense 2", f"serve {folder}"):
        say(f"lexweave {command}", indent=2)
    say("lexweave build my-project my-texts/", indent=2)
