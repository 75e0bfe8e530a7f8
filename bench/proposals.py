"""Time `lexweave propose` beside `wn.add` on the same wordnet file, and opening that wordnet again.

    uv run bench/proposals.py PROJECT oewn-2024.xml

The project is copied first, and every cache starts empty, apart from compiled kernels.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

WN_ADD = "import sys, wn; wn.config.data_directory = sys.argv[1]; wn.add(sys.argv[2], progress_handler=None)"
OPEN = "import sys; from lexweave.wordnet import load_wordnet; load_wordnet(sys.argv[1]).synsets('crane')"


def seconds(*arguments, cache):
    start = time.perf_counter()
    environment = os.environ | {"LEXWEAVE_CACHE": str(cache)}
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True, env=environment)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("wordnet", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        folder, skipped = Path(folder), shutil.ignore_patterns("cache", "proposals", "decisions.*")
        project, cache = shutil.copytree(arguments.project, folder / "project", ignore=skipped), folder / "cache"
        (folder / "wn").mkdir()
        propose = "-m", "lexweave", "propose", project, "--wordnet", arguments.wordnet
        peer = seconds("-c", WN_ADD, folder / "wn", arguments.wordnet, cache=cache)
        print(f"{'wn.add':<34}{peer:6.1f} s")
        for name, goal in ("propose, with empty caches", " (goal: 2)"), ("propose again", ""):
            taken = seconds(*propose, cache=cache)
            print(f"{name:<34}{taken:6.1f} s  {taken / peer:.2f} of wn.add{goal}")
        print(f"{'start Python, open the wordnet':<34}{seconds('-c', OPEN, arguments.wordnet, cache=cache):6.1f} s")


if __name__ == "__main__":
    main()
