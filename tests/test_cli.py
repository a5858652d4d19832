from pathlib import Path

import pandas as pd
import pytest
import scipy.io

import termsieve as ts
from termsieve.cli import main

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[1] / "data" / "sample"


@pytest.fixture
def folder(toy, tmp_path, monkeypatch):
    for name, text in toy.documents["text"].items():
        (tmp_path / "docs" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "docs" / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return Path("docs")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_run_writes_one_folder_a_language(tmp_path, capsys):
    assert main(["run", str(SAMPLE), "--out", str(tmp_path), "--terms", "20"]) == 0
    assert len(pd.read_csv(tmp_path / "report.csv")) == len(contents(SAMPLE))
    for code, corpus in ts.read_corpus(SAMPLE).by_language().items():
        assert scipy.io.mmread(tmp_path / code / "matrix.mtx").shape == (len(corpus), 20)
        assert (tmp_path / code / "cutoffs.png").read_bytes().startswith(b"\x89PNG")
    assert "pt: 20 terms" in capsys.readouterr().out


def test_run_writes_the_report_the_key_terms_and_the_topics(tmp_path):
    assert main(["run", str(SAMPLE), "--out", str(tmp_path), "--topics", "2"]) == 0
    for code, corpus in ts.read_corpus(SAMPLE).by_language().items():
        tree, page = ts.Topic.load(tmp_path / code / "topics.json"), tmp_path / code / "report.html"
        table = pd.read_csv(tmp_path / code / "topics.csv", index_col="id")
        assert table.index.tolist() == corpus.documents.index.tolist()
        assert set(table["topic"]) == {leaf.name for leaf in tree.leaves()}
        assert table["topic"].nunique() == 2
        first = pd.read_csv(tmp_path / code / "key_terms.csv")["spelling"][0]
        assert all(part in page.read_text("utf-8") for part in (first, "scan0001.pdf"))


def test_run_replays_a_choice_made_in_the_tuner(folder):
    tuner = ts.tune(ts.generate_terms(ts.read_corpus(folder)))
    tuner.cutoffs = (3, 30)
    tuner.keep(["report"])
    tuner.selection.recipe.save("mine.toml")
    assert main(["run", "docs", "--out", "out", "--recipe", "mine.toml"]) == 0
    assert (scipy.io.mmread("out/en/matrix.mtx") != tuner.selection.counts).nnz == 0


def test_run_replaces_its_own_files_and_no_others(folder, capsys):
    command = ["run", "docs", "--out", "docs/out"]
    assert main([*command, "--language", "pt"]) == 0
    Path("docs/out/notes.txt").write_text("mine")
    assert main(command) == 0
    assert not contents("docs/out/pt")
    assert len(pd.read_csv("docs/out/en/matrix.documents.csv")) == 61  # the notes, not its results

    Path("docs/out/en/vocabulary.csv").write_text("edited")
    before = contents("docs/out")
    assert main([*command, "--terms", "3"]) == 1
    assert contents("docs/out") == before
    assert "vocabulary.csv is not as termsieve wrote it" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run nowhere --out out", "nowhere"),
        ("run docs --out docs", "another folder"),
        ("run docs --out docs/energy/0.txt", "is a file"),
        ("run docs --out out --recipe gone.toml", "gone.toml"),
        ("run docs --out out --terms 0", "k must be"),
        ("run docs --out out --topics 0", "topics must be"),
        ("run docs --out out --language klingon", "klingon"),
        ("reproduce ifm", "Unknown collection 'ifm'"),
    ],
)
def test_a_mistake_gives_one_line(folder, arguments, message, capsys):
    assert main(arguments.split()) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_missing_argument_gives_one_line(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["run", "docs"])
    assert capsys.readouterr().err.count("\n") == 1


def test_reproduce_without_the_collections(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TERMSIEVE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("TERMSIEVE_OFFLINE", "1")
    assert main(["reproduce", "--out", str(tmp_path / "out")]) == 0
    shown = capsys.readouterr()
    assert [line.split()[0] for line in shown.err.splitlines() if "is missing" in line] == [
        "cbr-ilp-ir-son", "20newsgroups", "news-pt",
    ]  # fmt: skip
    assert shown.out.count("SciPy manual") == 3
    assert pd.read_csv(tmp_path / "out" / "table3.csv")["our size"].between(60, 100).all()


def test_notebooks_are_copied_with_the_sample(tmp_path):
    assert main(["notebooks", str(tmp_path)]) == 0
    assert len(contents(tmp_path / "sample")) == len(contents(SAMPLE))
    assert "../data" not in next(tmp_path.glob("01*.ipynb")).read_text("utf-8")


def test_results_among_documents_hide_none_of_them(folder):
    assert main(["run", "docs", "--out", "docs/health"]) == 0
    assert len(ts.read_corpus(folder)) == 60


def test_a_command_removes_nothing_that_another_wrote(tmp_path):
    assert main(["notebooks", str(tmp_path)]) == 0
    before = {path: data for path, data in contents(tmp_path).items() if path.name[0] != "."}
    assert main(["run", str(tmp_path / "records"), "--out", str(tmp_path)]) == 0
    assert before.items() < contents(tmp_path).items()
    assert main(["notebooks", str(tmp_path)]) == 0
    assert (tmp_path / "en" / "matrix.arff").exists()


def test_run_keeps_the_recipe_that_it_reads(folder, capsys):
    assert main(["run", "docs", "--out", "out"]) == 0
    before = contents("out")
    replay = ["run", "docs", "--out", "out", "--recipe", "out/en/recipe.toml"]
    assert main(replay) == 0
    assert main([*replay, "--terms", "3"]) == 1
    assert "is read by this command" in capsys.readouterr().err
    assert contents("out") == before


def test_run_takes_the_options_of_read_corpus(tmp_path):
    table = "key,likes,dislikes\nk1,warm soil,café\nk2,warm rain,late frost\n"
    (tmp_path / "a.csv").write_bytes(table.encode("cp850"))
    options = [
        "--text",
        "likes",
        "--text",
        "dislikes",
        "--id",
        "key",
        "--encoding",
        "cp850",
        "--terms",
        "9",
    ]
    assert main(["run", *options, str(tmp_path / "a.csv"), "--out", str(tmp_path)]) == 0
    assert pd.read_csv(tmp_path / "en/matrix.documents.csv")["id"].tolist() == ["k1", "k2"]
    assert {"frost", "soil"} <= set((tmp_path / "en/matrix.terms.txt").read_text("utf-8").split())
