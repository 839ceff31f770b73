"""Write a tiny fastText model, and what gensim reads from it, into tests/fixtures."""

import json
from pathlib import Path

from gensim.models.fasttext import FastText, load_facebook_vectors, save_facebook_model

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"

model = FastText(vector_size=4, min_count=1, bucket=97, min_n=2, max_n=4, seed=1, workers=1)
model.build_vocab([["woman", "mädchen", "женщина", "a"]])
save_facebook_model(model, str(FIXTURES / "tiny-fasttext.bin"))
vectors = load_facebook_vectors(str(FIXTURES / "tiny-fasttext.bin"))
words = [*vectors.index_to_key, "women", "fräulein", "女人"]
expected = {word: vectors.get_vector(word, norm=True).tolist() for word in words}
(FIXTURES / "tiny-fasttext.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")
