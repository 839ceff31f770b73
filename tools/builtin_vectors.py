"""Make assets/glove-subset.slantvec with the product's own `vectors subset` command.

Usage: builtin_vectors.py SLANTSCOPE FULL_VECTORS LISTS_DIR

LISTS_DIR holds the research word lists that the studies draw on; see assets/README.md.
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ASSET = Path(__file__).resolve().parent.parent / "assets" / "glove-subset.slantvec"
NOTICE = (
    "GloVe Common Crawl 840B (Pennington, Socher and Manning 2014; public domain, PDDL), "
    "with one row for all spellings of a word, as in spaCy's en_core_web_lg 3.8.0 (CC0)."
)
WORD_COLUMNS = {"word", "name", "occupation", "women", "men"}
NONBINARY = """
    nonbinary non-binary enby enbies genderqueer genderfluid agender bigender pangender genderless
    gender-neutral nonconforming androgyne androgynous androgyny neutrois two-spirit intersex trans
    transgender queer mx they them their theirs themself themselves xe xem xyr ze zie zir hir
"""


def entries(path: Path) -> Iterator[str]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".txt":
        yield from text.splitlines()
    elif path.suffix == ".json":
        for test in json.loads(text):
            for part in "XYAB":
                yield from test[part]["words"]
    else:
        delimiter = "\t" if path.suffix == ".tsv" else ","
        for row in csv.DictReader(text.splitlines(), delimiter=delimiter):
            yield from (row[column] for column in WORD_COLUMNS & row.keys())


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    program, full, lists = sys.argv[1:]
    words = set(NONBINARY.split())
    for path in Path(lists).iterdir():
        for entry in entries(path):
            # A full name, a phrase or "aim (target)" is taken word by word.
            words.update(part.strip("(),") for part in entry.replace("/", " ").split())
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as wanted:
        wanted.write("word\n" + "\n".join(sorted(words)))
        wanted.flush()
        selection = ["--commonest", "43000", "--sample", "6500", "--words", wanted.name]
        output = ["--notice", NOTICE, "--out", str(ASSET)]
        subprocess.run([program, "vectors", "subset", full, *selection, *output], check=True)


if __name__ == "__main__":
    main()
