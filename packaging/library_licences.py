"""Print the licences of the Rust libraries in this system's build, for a package to carry.

Usage: library_licences.py
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parents[1]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=SOURCE, encoding="utf-8")


def main() -> None:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}")
    built = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    credits, holders = [], defaultdict(list)
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if (package["name"], f"v{package['version']}") not in built:
            continue
        name = f"{package['name']} {package['version']}"
        authors = ", ".join(author.split(" <")[0] for author in package["authors"])
        credits.append(
            f"{name}: {package['license'] or 'see below'}{authors and f'; by {authors}'}"
        )
        # Libraries that bundle C code keep its licence in a folder beneath.
        for path in sorted(Path(package["manifest_path"]).parent.rglob("*")):
            if path.is_file() and path.suffix != ".rs" and LICENCE_FILE.match(path.name):
                holders[path.read_text("utf-8", "replace").strip()].append(name)
    texts = [f"{'-' * 80}\n{', '.join(names)}\n\n{text}\n" for text, names in holders.items()]
    sys.stdout.buffer.write("\n".join(["Rust libraries", "", *credits, "", *texts]).encode())


if __name__ == "__main__":
    main()
