"""The same records give the same documents, whichever database exported them."""

import csv
import io
import textwrap
import zipfile

import pytest

import termsieve as ts

TITLE = "Cover crops & soil moisture on the dryland farms of São Paulo: 40% more water"
ABSTRACT = "We measured soil moisture on twelve farms for three years. " * 2 + "It rose by $5."
DOI = "10.5555/a.1"
FIELDS = {
    "text": f"{TITLE}\n\n{ABSTRACT}",
    "title": TITLE,
    "author": "Müller, J.; Okafor, C.",
    "year": 2021,
    "source": "Example Agronomy",
    "doi": DOI,
    "keywords": "cover crops; soil moisture",
}


def wrapped(text, indent):
    return f"\n{' ' * indent}".join(textwrap.wrap(text, 50))


def table(separator=",", **columns):
    rows = [[name.replace("_", " ") for name in columns], columns.values()]
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(rows)
    return stream.getvalue()


EXPORTS = {
    "RIS": f"TY  - JOUR\nTI  - {TITLE}\nAU  - Müller, J.\nAU  - Okafor, C.\nPY  - 2021\n"
    f"T2  - Example Agronomy\nDO  - {DOI}\nKW  - cover crops\nKW  - soil moisture\n"
    f"AB  - {ABSTRACT}\nER  - \n",
    "older RIS": f"Provider: Example\n\n1.\nTY  - JOUR\nT1  - {TITLE}\nA1  - Müller, J.\n"
    f"A1  - Okafor, C.\nY1  - 2021/05//\nJF  - Example Agronomy\nUR  - https://doi.org/{DOI}\n"
    f"KW  – cover crops\nsoil moisture\nN2  - {wrapped(ABSTRACT, 0)}\nER  -",
    "MEDLINE": f"\nPMID- 1\nOWN - NLM\nDP  - 2021 May\nTI  - {wrapped(TITLE, 6)}\n"
    f"LID - S0001 [pii]\nLID - {DOI} [doi]\nAB  - {wrapped(ABSTRACT, 6)}\nFAU - Müller, J.\n"
    "AU  - Müller J\nFAU - Okafor, C.\nAU  - Okafor C\nJT  - Example Agronomy\nMH  - Soil\n"
    "OT  - cover crops\nOT  - soil moisture\nSO  - Ex Agron. 2021.\n",
    "Web of Science": "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Müller, J.\n"
    f"   Okafor, C.\nTI {wrapped(TITLE, 3)}\nSO Example Agronomy\nDE cover crops; soil\n"
    f"   moisture\nID WATER\nAB {ABSTRACT}\nPY 2021\nDI {DOI}\nUT WOS:1\nER\n\nEF",
    "its table": table(
        "\t", PT="J", AU=FIELDS["author"], TI=TITLE, SO="Example Agronomy", ID="WATER",
        DE=FIELDS["keywords"], AB=ABSTRACT, PY=2021, DI=DOI, UT="WOS:1",
    ),
    "BibTeX": '% Encoding: UTF-8\n@string{ea = "Example"}\n@Article{key,\n'
    r" Title = {{Cover} crops \& soil moisture on the dryland farms"
    r" of S{\~a}o Paulo: 40% more water},"
    '\n author = "M{\\"u}ller, J. and\n Okafor, C.", journal = ea # " Agronomy", year = 2021,\n'
    f" doi = {{{DOI}}}, keywords = {{cover crops, soil moisture}}, note = {{a}}, note = {{b}},\n"
    f" abstract = {{{wrapped(ABSTRACT, 4)}}}\n}}",
    "Scopus": table(
        Authors=FIELDS["author"], Title=TITLE, Year=2021, Source_title="Example Agronomy", DOI=DOI,
        Abstract=ABSTRACT, Author_Keywords=FIELDS["keywords"], Source="Scopus", EID="2-s2.0-1",
    ),
    "IEEE": table(
        Document_Title=TITLE, Authors=FIELDS["author"], Publication_Title="Example Agronomy",
        Publication_Year=2021, Abstract=ABSTRACT, DOI=DOI,
        Author_Keywords="cover crops;soil moisture",
    ),
}  # fmt: skip


def ris(title, year=2021, doi="", abstract=""):
    return f"TY  - JOUR\nTI  - {title}\nPY  - {year}\nDO  - {doi}\nAB  - {abstract}\nER  - \n"


@pytest.mark.parametrize("name", ["a", "a.txt", "a.csv", "a.bib"])
@pytest.mark.parametrize("export", EXPORTS)
def test_every_format_gives_the_same_record_under_any_name(folder, export, name):
    encoding = {"a": "utf-8", "a.txt": "utf-16", "a.csv": "utf-8-sig", "a.bib": "utf-8"}[name]
    documents = ts.read_corpus(folder({name: EXPORTS[export].encode(encoding)}) / name).documents
    assert documents[list(FIELDS)].to_dict("records") == [FIELDS]


def test_one_paper_from_every_database(folder, tmp_path):
    corpus = ts.read_corpus(folder(EXPORTS))
    assert len(corpus) == len(EXPORTS) == corpus.documents["file"].nunique()
    assert len(corpus.drop_duplicates()) == 1
    corpus.save(tmp_path / "a.parquet")
    assert ts.read_corpus(tmp_path / "a.parquet").documents.equals(corpus.documents)


def test_the_same_paper_is_known_by_its_doi_or_by_title_and_year(folder):
    records = [
        ris("Soil", doi="10.5555/A"),
        ris("Soils", doi="https://doi.org/10.5555/a", abstract="This one has the abstract."),
        ris("Café: a study", abstract="One wording."),
        ris("CAFE - A STUDY.", doi="10.5555/b", abstract="Another wording."),
        ris("Café: a study", year=1999, abstract="An older paper."),
        ris("Editorial", doi="10.5555/c", abstract="In one journal."),
        ris("Editorial", doi="10.5555/d", abstract="In another."),
    ]
    marks = ts.read_corpus(folder({"a.ris": "".join(records)})).documents["duplicate_of"]
    assert marks.dropna().to_dict() == {"record 1": "record 2", "record 4": "record 3"}


def test_other_tables_may_repeat_a_title_and_year(folder):
    reviews = "title,year,text\nAlien,1979,Too dark.\nAlien,1979,A classic."
    assert ts.read_corpus(folder({"a.csv": reviews})).documents["duplicate_of"].isna().all()


@pytest.mark.parametrize(
    ("content", "lost", "reason"),
    [
        (ris("Soil") + ris("") + ris("Rain"), "record 2", "empty"),
        (
            "@book{a, title={Soil}}\n@book{b, title={Bees,\n@book{title={Rain}}",
            "record 2",
            "damaged",
        ),
        ("Title,Source title\nSoil,J\nBees, and more,J\nRain,J", "row 3", "damaged"),
    ],
)
def test_a_record_that_cannot_be_read_does_not_stop_the_rest(folder, content, lost, reason):
    corpus = ts.read_corpus(folder({"a": content}))
    assert corpus.documents["text"].tolist() == ["Soil", "Rain"]
    [(source, why)] = corpus.report.query("outcome == 'discarded'")[["source", "reason"]].to_numpy()
    assert (source, why.split(":")[0]) == (lost, reason)


def test_a_file_that_was_cut_short_says_so(folder):
    assert "ends inside record 2" in repr(
        ts.read_corpus(folder({"a": ris("Soil") + ris("Rain")[:22]}))
    )


def test_prose_that_cites_a_record_is_a_document(read_one):
    text = f"{ABSTRACT * 3}\n\n@book{{a, title={{Soil}}}}"
    assert read_one("a.txt", text).text == text


def test_fields_can_be_chosen_as_text_and_label(folder):
    corpus = ts.read_corpus(folder({"a": EXPORTS["RIS"]}), text=["title", "keywords"], label="year")
    assert corpus.documents["text"].tolist() == [f"{TITLE}\n\n{FIELDS['keywords']}"]
    assert corpus.labels.tolist() == [2021]


def test_no_phrase_spans_title_and_abstract(folder):
    records = [ris("Dry soil", abstract=f"Late rain fell. Plot {n}.") for n in range(30)]
    terms = ts.generate_terms(ts.read_corpus(folder({"a.ris": "".join(records)})))
    assert any("late rain" in name for name in terms.names)
    assert not any("soil late" in name for name in terms.names)


def test_the_title_is_not_put_in_the_text_twice(folder):
    corpus = ts.read_corpus(folder({"a": EXPORTS["RIS"]})).with_metadata_in_text()
    assert corpus.documents["text"].tolist() == [f"{TITLE}\n\n{FIELDS['author']}\n\n{ABSTRACT}"]


def test_real_exports_singly_and_together(data_folder, tmp_path):
    counts = {
        "scopus.bib": 263,
        "ieee.ris": 25,
        "pubmed.nbib": 133,
        "web-of-science-tagged.txt": 185,
        "web-of-science-table.txt": 212,
    }
    if not (data_folder / "exports.zip").exists():
        pytest.skip("TERMSIEVE_DATA holds no exports.zip")
    zipfile.ZipFile(data_folder / "exports.zip").extractall(tmp_path)
    assert {name: len(ts.read_corpus(tmp_path / name)) for name in counts} == counts
    documents = ts.read_corpus(data_folder / "exports.zip").documents
    assert documents["file"].value_counts().to_dict() == counts
    assert documents.index.is_unique
    assert documents[["title", "year", "source"]].notna().all(axis=None)
