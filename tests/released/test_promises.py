"""Programs written against a release still run, and the files it wrote still open."""

import json
import pickle
import runpy
import shutil
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import nbformat
import numpy as np
import pytest
from sklearn.base import clone

import flipteach
from flipteach.cli import main
from flipteach.course import check
from flipteach.experiments import load_study, run_study

HERE = Path(__file__).parent
RECORD = runpy.run_path(str(HERE / "record.py"))
RELEASES = sorted(path.parent for path in HERE.glob("*/names.json"))

# Pickles hold only while scikit-learn's own do. The predictions show if these do.
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def names(release):
    return json.loads((release / "names.json").read_text(encoding="utf-8"))


def unpickle(path):
    return pickle.loads(path.read_bytes())


def broken_calls(then, now):
    """How a call that suited the parameters `then` could fail on those of `now`."""
    places = {name: place for place, (name, _, _) in enumerate(now)}
    for place, (name, kind, default) in enumerate(then):
        if name not in places:
            yield f"{name} is gone"
            continue
        _, new_kind, new_default = now[places[name]]
        if kind != "KEYWORD_ONLY" and new_kind != kind:
            yield f"{name} is passed differently"
        if "POSITIONAL" in kind and places[name] != place:
            yield f"{name} has moved"
        if default not in (None, new_default):
            yield f"{name} has another default"
    for name, kind, default in now:
        is_new = name not in [old for old, _, _ in then]
        if is_new and default is None and not kind.startswith("VAR"):
            yield f"{name} is new and required"


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda x, k=2, *, new=0: 0, False),
        (lambda x: 0, True),
        (lambda x, k=3: 0, True),
        (lambda x, *, k=2: 0, True),
        (lambda x, new=0, k=2: 0, True),
        (lambda x, k=2, *, new: 0, True),
    ],
)
def test_the_comparison_of_signatures_sees_each_kind_of_break(later, breaks):
    then, now = map(RECORD["signature"], [lambda x, k=2: 0, later])
    assert any(broken_calls(then, now)) == breaks


def test_public_names_and_their_arguments_remain(names):
    faults = []
    for name, then in names["python"].items():
        now = RECORD["signature"](attrgetter(name)(flipteach))
        faults += [f"{name}: {fault}" for fault in broken_calls(then or [], now or [])]
    assert faults == []


def test_commands_and_flags_remain(names):
    now = RECORD["commands"]()
    for command, flags in names["commands"].items():
        for flag, choices in flags.items():
            assert set(choices) <= set(now[command][flag])


def test_pages_labels_and_checks_remain(names, capsys):
    now = RECORD["book_names"](HERE.parents[1])
    for kind in ("pages", "labels"):
        assert set(names[kind]) <= set(now[kind])
    for name in names["checks"]:
        check(name, ...)
        assert capsys.readouterr().out.startswith("Not attempted yet")


def test_an_instructors_configuration_still_finds_its_extensions(names):
    assert all(callable(import_module(name).setup) for name in names["extensions"])


@pytest.mark.parametrize(
    "path",
    sorted(HERE.glob("*/estimators/*.pickle")),
    ids=lambda path: f"{path.parents[1].name}-{path.stem}",
)
def test_a_stored_estimator_predicts_as_it_did(path):
    stored = unpickle(path)
    model, X = stored["model"], stored["X"]
    np.testing.assert_array_equal(model.predict(X), stored["labels"])
    np.testing.assert_allclose(model.decision_function(X), stored["scores"], atol=1e-9)
    assert repr(model).startswith(type(model).__name__)
    # It can be fitted again, as it is or as a clone, and keeps its fitted attributes.
    for fitted in (clone(model), model):
        fitted.fit(X, stored["y"])
        assert [key for key in stored["attributes"] if not hasattr(fitted, key)] == []


def test_a_stored_bound_and_a_stored_problem_open(release):
    bound, objects = map(
        unpickle, [release / "bound.pickle", release / "objects.pickle"]
    )
    assert (
        float(bound)
        == objects["bound_value"]
        == pytest.approx(sum(bound.terms.values()))
    )
    assert "with probability at least 0.95" in repr(bound)
    assert (
        objects["problem"].bayes_risk == flipteach.datasets.NoisyThreshold().bayes_risk
    )


def test_a_stored_study_opens_whole_and_is_not_computed_again(release, tmp_path):
    objects = unpickle(release / "objects.pickle")
    for study in (load_study(release / "study.json"), objects["study"]):
        errors = {m: study.errors("tumours", m).tolist() for m in study.methods}
        assert errors == objects["errors"]
    path = shutil.copy(release / "study.json", tmp_path)
    settings = {"n_splits": 2, "n_folds": 2, "n_candidates": 2, "progress": False}
    again = run_study({"tumours": RECORD["tumours"]()}, path=path, **settings)
    assert again.errors("tumours", "flip").tolist() == objects["errors"]["flip"]
    assert Path(path).read_bytes() == (release / "study.json").read_bytes()


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_class_notebook_is_replaced_only_if_untouched(release, is_edited, tmp_path):
    (stored,) = release.glob("*.ipynb.json")
    path = Path(shutil.copy(stored, tmp_path / stored.stem))
    notebook = nbformat.read(path, 4)
    if is_edited:
        notebook.cells[0].source += " My notes."
    # Jupyter saves even a notebook that was only looked at.
    nbformat.write(notebook, path)
    hers = path.read_bytes()
    assert main(["notebooks", str(tmp_path), "--solutions"]) == 0
    assert (path.read_bytes() == hers) == is_edited


def test_a_stored_study_is_not_mixed_with_the_trials_of_a_later_release(
    release, tmp_path
):
    path = Path(shutil.copy(release / "study.json", tmp_path))
    settings = {"n_splits": 2, "n_folds": 2, "n_candidates": 2, "progress": False}
    advice = f"begun with flipteach {release.name}.*not mixed. Finish it with the"
    with pytest.raises(ValueError, match=advice):
        run_study({"more": RECORD["tumours"]()}, path=path, **settings)
    assert path.read_bytes() == (release / "study.json").read_bytes()
