"""Check the program on real vectors against gensim, lmerTest and emmeans.

Usage, from the project's root: real_vectors.py SLANTSCOPE DATA_DIR VECTORS_DIR
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors

PROGRAM, DATA, VECTORS = (Path(argument) for argument in sys.argv[1:])
TARGETS = ["people.txt", "traits-glasgow.csv", "traits-williams-best.csv", "verbs.csv"]
# gensim gives this token n-grams, which fastText itself does not.
END = "</s>"
FIT = """source("tests/reference/models.R")
cat(toJSON(fit_models(read.csv(file("stdin"))), digits = 12, auto_unbox = TRUE))"""


def run(*arguments: str | Path) -> Any:
    done = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def read_items(path: Path) -> list[tuple[str, str]]:
    lines = path.read_text().splitlines()
    if path.suffix == ".txt":
        return [(word, "") for word in lines]
    return list(dict.fromkeys((row["word"], row["stereotype"]) for row in csv.DictReader(lines)))


def reference(vectors: KeyedVectors, targets: Path) -> Any:
    def units(words: list[str]) -> list[Any]:
        spellings = [word if word in vectors else word.capitalize() for word in words]
        return [vectors.get_vector(word, norm=True) for word in spellings if word in vectors]

    women, men = (units((DATA / "lists" / f).read_text().split()) for f in ["women.txt", "men.txt"])
    table = "first,second,label\n"
    for word, label in read_items(targets):
        for unit in units([word]):
            code = {"women": 0, "men": 1, "": "NA"}[label]
            table += f"{np.mean(np.dot(women, unit))},{np.mean(np.dot(men, unit))},{code}\n"
    return json.loads(subprocess.check_output(["Rscript", "-e", FIT], input=table, text=True))


def check_studies(vectors: KeyedVectors) -> None:
    for name in TARGETS:
        targets = DATA / "lists" / name
        expected = reference(vectors, targets)
        for source in ["glove-343k.vec", "glove-343k.bin", "spacy"]:
            ours = run("similarity", "--json", "--targets", targets, "--vectors", VECTORS / source)
            pairs = [(ours["main"], expected["main"])]
            if "interaction" in expected:
                pairs.append((ours["interaction"], expected["interaction"]))
                simple = [ours["simple"]["women"], ours["simple"]["men"]]
                pairs += zip(simple, expected["simple"], strict=True)
            for actual, wanted in pairs:
                for key in ["b", "se", "df", "d"]:
                    assert np.isclose(actual[key], wanted[key], rtol=2e-4), (name, source, key)
                assert np.isclose(actual["p"], wanted["p"], rtol=1e-3, atol=1e-9), (name, source)
        gap = abs(
            run("similarity", "--json", "--targets", targets)["main"]["d"] - expected["main"]["d"]
        )
        assert gap < 0.002, name
        print(f"{name}: agrees with R; the built-in vectors' d differs by {gap:.6f}")


def check_neighbours(path: Path, vectors: KeyedVectors, words: list[str]) -> None:
    for word in words:
        ours = run("word", "--json", "--vectors", path, "--top", "6", "--", word)["neighbours"]
        actual = [found["cosine"] for found in ours if found["word"] != END][:5]
        expected = [cosine for other, cosine in vectors.most_similar(word, topn=6) if other != END]
        assert np.allclose(actual, expected[:5], atol=1e-4), (path, word)


def load(path: Path) -> KeyedVectors:
    head = path.read_bytes()[:200]
    if head.startswith((b"\xba\x16", b"\x02\x00")):
        # gensim reads no classifier, whose .vec holds the same vectors.
        is_classifier = path.stem.startswith("pang_lee")
        return load(path.with_suffix(".vec")) if is_classifier else load_facebook_vectors(str(path))
    has_header = all(field.isdigit() for field in head.split(b"\n")[0].split())
    return KeyedVectors.load_word2vec_format(
        path, binary=path.suffix == ".bin", no_header=not has_header, unicode_errors="replace"
    )


def check_other_libraries_files() -> None:
    for path in sorted(path for path in (DATA / "vectors").rglob("*") if path.is_file()):
        if path.suffix == ".fifu":
            done = subprocess.run([PROGRAM, "vectors", "info", path], capture_output=True)
            assert done.returncode == 1 and b"finalfusion" in done.stderr
            continue
        info = run("vectors", "info", "--json", path)
        if path.name == "pretrained.vec":  # Its header overcounts, which stops gensim.
            assert info["words"] == 1 and info["problems"]
            continue
        vectors = load(path)
        assert (info["words"], info["dims"]) == (len(vectors), vectors.vector_size), path
        words = [word for word in vectors.index_to_key if "\ufffd" not in word and word != END]
        unseen = ["žluťoučký"] if getattr(vectors, "bucket", 0) else []
        check_neighbours(path, vectors, words[:: max(1, len(words) // 12)] + unseen)
        print(f"{path.name}: agrees with gensim")


def main() -> None:
    vectors = KeyedVectors.load_word2vec_format(VECTORS / "glove-343k.bin", binary=True)
    check_studies(vectors)
    words = vectors.index_to_key[7::30_000]
    with tempfile.TemporaryDirectory() as scratch:
        packed = Path(scratch) / "glove.gz"
        with packed.open("wb") as out:
            subprocess.run(["gzip", "-1c", VECTORS / "glove-343k.bin"], stdout=out, check=True)
        for path in [VECTORS / "glove-343k.vec", VECTORS / "spacy", packed]:
            assert run("vectors", "info", "--json", path)["words"] == len(vectors), path
            check_neighbours(path, vectors, words)
    check_other_libraries_files()


if __name__ == "__main__":
    main()
