"""Labels, links, limits and clear errors."""

import bz2
import gzip
import io
import lzma
import os
import struct
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile

import pytest

import termsieve as ts
from termsieve.reading import limits

TEXTS = {"farm/a.txt": "The soil is dry.", "town/old/b.txt": "The road is long."}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def zipped(contents):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(contents):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, content in contents.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content.encode()))
    return stream.getvalue()


@pytest.fixture
def read_packed(folder):
    return lambda data, name="packed": ts.read_corpus(folder({name: data}) / name)


def reasons(corpus):
    return corpus.report.set_index("source")["reason"]


def test_the_first_level_of_folders_gives_the_labels(folder):
    source = folder(TEXTS | {"loose.txt": "The rain is late."})
    assert ts.read_corpus(source).labels.fillna("none").tolist() == ["farm", "none", "town"]
    assert ts.read_corpus(source, label=False).labels is None


def test_wrappers_are_skipped_and_named(folder):
    wrapped = {f"download/v1/{path}": text for path, text in TEXTS.items()}
    corpus = ts.read_corpus(folder(wrapped | {"__MACOSX/download/._v1": "x", ".git/HEAD": "x"}))
    assert corpus.labels.to_dict() == {"farm/a.txt": "farm", "town/old/b.txt": "town"}
    assert "sub-folders of download/v1/" in repr(corpus)
    assert corpus.report["outcome"].tolist().count("ignored") == 2


def test_a_hidden_folder_may_itself_be_the_source(folder):
    assert len(ts.read_corpus(folder(TEXTS, ".cache"))) == 2


@posix_only
def test_links_are_followed_and_loops_end(folder):
    source = folder(TEXTS)
    (source / "sea").symlink_to(folder({"c.txt": "The tide is high."}, "elsewhere"))
    for name, target in {"alias": "town", "farm/up": "../..", "self": "self"}.items():
        (source / name).symlink_to(target)
    os.mkfifo(source / "pipe")
    corpus = ts.read_corpus(source)
    assert corpus.labels.tolist() == ["farm", "sea", "town"]
    kinds = reasons(corpus)[["alias", "farm/up", "self", "pipe"]].str.split(":").str[0]
    assert kinds.tolist() == ["a link", "a link", "unreadable", "not a file"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_paths_that_lead_out_of_an_archive_write_nothing(pack, read_packed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpus = read_packed(
        pack({"../a.txt": "The soil.", "/b.txt": "The road.", "a.txt": "The sea."})
    )
    assert corpus.documents.index.tolist() == ["a.txt", "a.txt (2)", "b.txt"]
    assert [path.name for path in tmp_path.rglob("*")] == ["source", "packed"]


@pytest.mark.parametrize("raw", ["ação".encode("cp850"), "ac\u0327a\u0303o".encode()])
def test_zip_names_from_windows_and_macos(raw, read_packed):
    stand_in = "x" * len(raw)
    data = zipped({f"{stand_in}\\a.txt": "The soil.", "b/b.txt": "The road."})
    assert read_packed(data.replace(stand_in.encode(), raw)).labels.tolist() == ["ação", "b"]


def test_a_locked_or_damaged_member_does_not_stop_the_rest(read_packed):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in ("good", "locked", "damaged"):
            archive.writestr(name, f"The {name} text.")
        archive.getinfo("locked").flag_bits |= 1
    found = reasons(read_packed(stream.getvalue().replace(b"The damaged", b"The DAMAGED")))
    assert found.str.split(":").str[0].tolist() == ["damaged", "", "needs a password"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_cut_short_is_an_error(pack, read_packed):
    with pytest.raises(ValueError, match="packed is damaged"):
        read_packed(pack(TEXTS)[:60])


def test_a_lone_archive_or_table_is_the_real_source(read_packed):
    assert read_packed(zipped({"in/a.tar.gz": tarred(TEXTS)})).labels.tolist() == ["farm", "town"]
    assert len(read_packed(zipped({"a.csv": "text\nThe soil.\nThe road."}))) == 2


def test_an_archive_among_documents_is_reported(read_packed):
    corpus = read_packed(zipped(TEXTS | {"backup.zip": zipped(TEXTS)}))
    assert len(corpus) == 2
    assert "an archive" in reasons(corpus)["backup.zip"]


def test_endless_wrapping_ends(read_packed):
    data = zipped(TEXTS)
    for _ in range(10):
        data = zipped({"again.zip": data})
    with pytest.raises(ValueError, match="an archive"):
        read_packed(data)


def test_a_file_past_the_limit_is_not_read(folder):
    source = folder(TEXTS)
    with (source / "huge.txt").open("wb") as file:
        file.truncate(limits.DOCUMENT_BYTES + 1)
    assert reasons(ts.read_corpus(source))["huge.txt"] == "too large: the limit is 250 MB a file"


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(("limit", "value"), [("UNPACKED_BYTES", 20), ("ARCHIVE_FILES", 1)])
def test_an_archive_past_a_limit_is_refused(pack, limit, value, read_packed, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ValueError, match="past the limit of"):
        read_packed(pack(TEXTS))


def test_a_table_past_the_limit_is_refused(read_packed, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 10)
    with pytest.raises(ValueError, match="too large: the limit is"):
        read_packed("text\nThe soil is dry.", "a.csv")


@pytest.mark.parametrize("source", ["no/such/folder", "", "A long text.\n" * 999], ids=len)
def test_a_missing_path_is_an_error_of_one_line(source):
    with pytest.raises(FileNotFoundError, match=r"\AThere is no file or folder .*\Z"):
        ts.read_corpus(source)


def test_a_source_with_no_usable_document_says_why(folder, tmp_path):
    with pytest.raises(ValueError, match="No usable document"):
        ts.read_corpus(tmp_path)
    with pytest.raises(ValueError, match=r"No usable document.*a\.txt.*empty"):
        ts.read_corpus(folder({"a.txt": " "}))


def test_columns_cannot_be_chosen_in_a_folder(folder):
    with pytest.raises(ValueError, match="parts of a table"):
        ts.read_corpus(folder(TEXTS), label="topic")


def test_a_script_without_a_main_guard_reads_in_parallel(sample, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, sys, termsieve as ts, termsieve.reading.collection as files\n"
        "multiprocessing.set_start_method('spawn')\n"
        "alone = ts.read_corpus(sys.argv[1])\n"
        "files.PARALLEL_FROM_BYTES = 0\n"
        "shared = ts.read_corpus(sys.argv[1])\n"
        "print(shared.documents.equals(alone.documents), shared.report.equals(alone.report))\n"
    )
    run = subprocess.run([sys.executable, script, sample], capture_output=True, text=True)
    assert run.stdout == "True True\n", run.stderr


@pytest.mark.parametrize("loose", ["README.txt", "notes.txt"])
def test_a_file_beside_the_data_folder_does_not_hide_the_classes(folder, loose):
    source = folder({loose: "About it.", "data/pos/a": "Good soil.", "data/neg/b": "Bad soil."})
    corpus = ts.read_corpus(source)
    assert corpus.labels.dropna().to_dict() == {"data/neg/b": "neg", "data/pos/a": "pos"}
    assert (loose in corpus.documents.index) == (loose != "README.txt")
    assert loose in reasons(corpus)


def test_one_folder_beside_a_readme_is_no_class(folder):
    assert (
        ts.read_corpus(folder({"README": "Soil.", "data/a": "Rain.", "data/b": "Bees."})).labels
        is None
    )


def test_readme_files_may_be_the_documents(folder):
    assert len(ts.read_corpus(folder({"README": "Soil.", "a.txt": "Rain."}))) == 2
    assert len(ts.read_corpus(folder({"a/README": "Soil.", "b/README": "Rain."}, "other"))) == 2


@pytest.mark.parametrize(
    "names", [("a.txt", "b.txt"), ("A", "B"), ("C:\\x\\farm\\a.txt", "./b.txt")]
)
def test_a_table_of_file_names_is_metadata(folder, names):
    table = f"region,file,author\nsouth,{names[1]},Rui\nnorth,{names[0]},Ana\nwest,gone.txt,\n"
    source = folder(TEXTS | {"metadata.csv": table})
    corpus = ts.read_corpus(source)
    assert corpus.documents[["label", "region", "author"]].to_numpy().tolist() == [
        ["farm", "north", "Ana"],
        ["town", "south", "Rui"],
    ]
    assert reasons(corpus)["metadata.csv"] == "metadata: 2 of its 3 rows describe documents"
    assert ts.read_corpus(source, label="Region").labels.tolist() == ["north", "south"]


@pytest.mark.parametrize(("name", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(read_packed, folder, name, module):
    table = module.compress(b"answer\nThe soil.\nThe road.")
    assert read_packed(table, f"a.csv.{name}").documents["text"].tolist() == [
        "The soil.",
        "The road.",
    ]
    source = folder(
        {f"{path}.{name}": module.compress(text.encode()) for path, text in TEXTS.items()}, "b"
    )
    assert ts.read_corpus(source).documents["text"].tolist() == list(TEXTS.values())
    with pytest.raises(ValueError, match="damaged"):
        read_packed(table[:-12], f"b.csv.{name}")


def test_a_tar_packed_at_the_lowest_level(read_packed):
    assert len(read_packed(bz2.compress(gzip.decompress(tarred(TEXTS)), 1), "a.tar.bz2")) == 2


def test_a_compressed_file_past_the_limit_is_refused(read_packed, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1000)
    with pytest.raises(ValueError, match="too large"):
        read_packed(gzip.compress(b"soil " * 1000), "a.txt.gz")


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_understates_its_size_is_not_unpacked(read_packed, method):
    text = b"".join(b"soil %d " % (number % 999) for number in range(2_000_000))
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        archive.writestr("good", "The soil is dry.")
        archive.writestr("liar", text, compresslevel=1)
    data = stream.getvalue().replace(struct.pack("<I", len(text)), struct.pack("<I", 1_000_000))
    read_packed(zipped(TEXTS), "so that all is imported")
    tracemalloc.start()
    found = reasons(read_packed(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found["liar"].startswith("damaged")
    assert peak < len(text)


@pytest.mark.parametrize("others", [TEXTS, {"a.csv": "text\nThe soil is dry.\nThe road is long."}])
def test_exports_inside_the_source_are_ignored(folder, others):
    source = folder(others)
    corpus = ts.read_corpus(source)
    corpus.save(source / "saved.parquet")
    for extension in ("arff", "mtx", "csv", "toml", "json"):
        ts.export(ts.generate_terms(corpus), source / f"out.{extension}")
    again = ts.read_corpus(source)
    assert again.documents["text"].to_dict() == corpus.documents["text"].to_dict()
    assert again.report["outcome"].value_counts().to_dict() == {"ignored": 8, "kept": 2}
