"""What spares a run its work must not change what it gives."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array, hstack, random_array

from resourcekg.library import load_library
from resourcekg.scoring import directions, engine
from resourcekg.scoring.directions import Directions, unit
from resourcekg.scoring.encoder import ModelSettings
from resourcekg.scoring.examples import TrainingExamples, keyword_lists
from resourcekg.scoring.library_vectors import shipped_vectors


@pytest.fixture(scope="module")
def texts():
    library = load_library()
    return [*TrainingExamples.of(library).texts, *keyword_lists(library)[0]]


def test_every_text_of_the_shipped_library_has_its_vector(texts):
    assert set(shipped_vectors(ModelSettings(), texts)) == set(texts), "run python -m tools.library_vectors"


def test_shipped_vectors_agree_with_the_model(texts):
    from resourcekg.scoring.encoder import Encoder

    shipped = shipped_vectors(ModelSettings(), texts)
    sample = texts[::400]
    # All vectors point much the same way, so only centred ones can tell a wrong one.
    centre = np.mean(list(shipped.values()), axis=0, dtype=float)
    kept = unit(np.array([shipped[text] for text in sample]) - centre, axis=1)
    fresh = unit(Encoder(ModelSettings()).encode(sample) - centre, axis=1)
    assert (kept * fresh).sum(axis=1).min() > 0.99


@pytest.mark.parametrize(
    "change", [{"layers": 1}, {"pool_embeddings": 2}, {"precision": "full"}, {"device": "cuda"}]
)
def test_other_settings_get_no_shipped_vectors(texts, change):
    assert not shipped_vectors(replace(ModelSettings(), **change), texts)


def test_another_model_gets_no_shipped_vectors(texts, tiny_model):
    assert not shipped_vectors(ModelSettings(tiny_model), texts)


def test_only_texts_that_are_not_shipped_are_encoded(workspace, monkeypatch, texts):
    asked = []

    def encoded(self, model, store, missing, stage):
        asked.extend(missing)
        return np.ones((len(missing), 768), np.float16)

    monkeypatch.setattr(engine.Engine, "_all_vectors", encoded)
    scoring = workspace.engine(replace(workspace.settings, model=ModelSettings().name))
    vectors = scoring._library_vectors([texts[0], "老师自己写的例句。", texts[1]])
    assert asked == ["老师自己写的例句。"]
    assert (vectors == 1).all(axis=1).tolist() == [False, True, False]


def test_a_second_scorer_reuses_the_regression_and_judges_alike(workspace, monkeypatch):
    passages = ["诗人同情百姓，一生以报国为志。"]
    first = workspace.engine()
    vectors = first.vectors(passages)
    expected = first.scorer.judge(passages, vectors)
    inverted = []
    inverse = directions._inverse
    monkeypatch.setattr(
        directions, "_inverse", lambda *given: inverted.append(len(given[0])) or inverse(*given)
    )
    assert workspace.engine().scorer.judge(passages, vectors).tobytes() == expected.tobytes()
    assert inverted == [vectors.shape[1]]


def test_a_regression_is_remembered_by_what_decides_it():
    random = np.random.default_rng(0)
    passages = csr_array(random_array((8, 30), density=0.3, rng=random))
    widened = csr_array(hstack([csr_array((8, 3)), passages]))
    targets = random.random((8, 2))
    kept = {}
    problems = [
        (passages, targets, 3.0),
        (widened, targets, 3.0),
        (passages * 2, targets, 3.0),
        (passages, targets[::-1], 3.0),
        (passages, targets, 1.0),
    ]
    for problem in problems:
        remembered = Directions.learn(*problem, lambda key, solve: kept.setdefault(key, solve()))
        assert np.allclose(remembered.vectors, Directions.learn(*problem).vectors)
    assert len(kept) == len(problems) - 1


def test_opening_a_workspace_loads_nothing_that_only_some_commands_need():
    code = "import sys; from resourcekg import Workspace; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    heavy = {"torch", "sklearn", "pandas", "scipy.special", "resourcekg.graph.build", "resourcekg.study.path"}
    assert not heavy & set(loaded.split())
