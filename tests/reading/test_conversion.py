"""Each format gives the text that a reader sees, whatever the file is called."""

import random
import socket
from email.message import EmailMessage

import pytest

import termsieve as ts

REPORT = (
    "A irrigação do feijão exige manutenção. Crop rotation keeps the “soil” fertile."
    " Bees visit the flowers."
)
PORTUGUESE = "A irrigação do feijão exige manutenção, e a produção de café não é fácil."
FORMATS = ["doc", "docx", "odt", "rtf", "pdf"]


@pytest.mark.parametrize("name", ["a.{}", "a", "a.TXT", "a.pdf", "a.docx"])
@pytest.mark.parametrize("kind", FORMATS)
def test_body_and_properties_without_header_and_footer(read_one, files, kind, name):
    document = read_one(name.format(kind), (files / f"report.{kind}").read_bytes())
    assert document.text.split() == REPORT.split()
    assert (document.title, document.author) == ("Irrigação e Łódź", "João Araújo")


@pytest.mark.parametrize("kind", FORMATS[:4])
def test_lists_tables_and_footnotes_are_text_and_comments_are_not(read_one, files, kind):
    text = read_one(f"a.{kind}", (files / f"notes.{kind}").read_bytes()).text
    assert text == "Heading\n\nBody more tabbed\n\none item\n\nleft\n\nright\n\nFootnote words"


def test_the_same_text_in_five_formats_is_one_document(folder, files):
    source = folder({f"a.{kind}": (files / f"report.{kind}").read_bytes() for kind in FORMATS})
    assert ts.read_corpus(source).documents.index.tolist() == ["a.doc"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_is_damaged(read_one, files, kind):
    data = (files / f"report.{kind}").read_bytes()
    assert read_one(f"a.{kind}", data[: len(data) // 2]).reason.startswith("damaged")


def test_random_damage_never_stops_the_rest(folder, files):
    rng, contents = random.Random(0), {"good.txt": "The soil is dry."}
    for number in range(100):
        kind = FORMATS[number % len(FORMATS)]
        data = bytearray((files / f"report.{kind}").read_bytes())
        for _ in range(10):
            data[rng.randrange(len(data))] = rng.randrange(256)
        contents[f"{number}.{kind}"] = bytes(data)
    report = ts.read_corpus(folder(contents)).report
    assert sorted(report["source"]) == sorted(contents)
    assert (report.query("outcome == 'discarded'")["reason"] != "").all()


@pytest.mark.parametrize("name", ["a.docx", "a"])
def test_a_locked_document_needs_a_password(read_one, files, name):
    assert read_one(name, (files / "locked.docx").read_bytes()).reason == "needs a password"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.txt", "a.doc", "a.pdf"])
def test_plain_text_in_any_encoding(read_one, encoding, name):
    assert read_one(name, f"{PORTUGUESE}\r\n".encode(encoding)).text == PORTUGUESE


def test_ligatures_and_broken_words_are_mended(read_one):
    text = read_one("a.txt", "The classi- \r\n  ﬁer is well-known for m² in 1990-\n1995.").text
    assert text == "The classifier is well-known for m² in 1990-\n1995."


@pytest.mark.parametrize(
    "text", ["A PDF starts with %PDF-1.4.", "Date: Monday\nQ: Why?\nA: Rain.", "If a<b then b>a."]
)
def test_text_that_resembles_another_format_stays_whole(read_one, text):
    assert read_one("a.txt", text).text == text


@pytest.mark.parametrize("name", ["a.html", "a", "a.doc"])
def test_html(read_one, name):
    page = (
        "<!-- saved --><html><title>Soil</title><META NAME=Author CONTENT=Ana><style>p{}</style>"
        "<nav>Home</nav><p>Com<b>post</b>\n feeds<br>soil<script>track()</script>"
        "<table><tr><td>left<td>right</table><pre>a\nb</pre><p hidden>unseen"
    )
    document = read_one(name, page)
    assert document.text == "Compost feeds\nsoil\n\nleft\n\nright\n\na\nb"
    assert (document.title, document.author) == ("Soil", "Ana")


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_markdown(read_one, name):
    source = (
        '---\ntitle: "Soil"\nauthor: Ana\n---\n# Worms\n\nSee **this** [page](https://a.test/b).'
    )
    document = read_one(name, source)
    assert document[["text", "title", "author"]].tolist() == [
        "Worms\n\nSee this page.",
        "Soil",
        "Ana",
    ]


def mail(body=PORTUGUESE, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "João Araújo <joao@example.org>", "Irrigação"
    message.set_content(body, **options)
    return message


@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"  \n"])
def test_mail(read_one, transfer, charset, line_end):
    message = mail(charset=charset, cte=transfer)
    message.add_alternative("<p>The same again</p>", subtype="html")
    message.add_attachment("Attached words", filename="a.txt")
    document = read_one("message", message.as_bytes().replace(b"\n", line_end))
    assert document[["text", "title", "author"]].tolist() == [
        PORTUGUESE,
        "Irrigação",
        "João Araújo",
    ]
    assert "attachments" in document.reason


def test_mail_in_html_only(read_one):
    assert (
        read_one("a.eml", mail("<p>Dry <i>soil</i>", subtype="html").as_bytes()).text == "Dry soil"
    )


def test_mail_saved_as_text_by_a_mail_program(read_one):
    saved = f"From:\tAna\r\nSent:\tMonday\r\nSubject:\tFeijão\r\n\r\n{PORTUGUESE}".encode("utf-16")
    assert read_one("a.txt", saved)[["text", "title"]].tolist() == [PORTUGUESE, "Feijão"]


def test_a_garbled_header_costs_no_message(read_one):
    document = read_one("a", b"From: nick@\x80\x08 (Nick)\nSubject: x\n\nThe game is over.")
    assert (document.text, document.author) == ("The game is over.", "Nick")


@pytest.mark.parametrize("sender", ["joao@example.org", "joao at example.org ", "-"])
def test_a_mailbox_gives_a_document_for_each_message(folder, sender):
    divider = f"From {sender} Mon Mar  3 10:00:00 2025\n".encode()
    mailbox = b"".join(divider + mail(body).as_bytes() for body in ("One.", "From here on, two."))
    documents = ts.read_corpus(folder({"work/inbox": mailbox, "home/a": "Three."})).documents
    assert documents[["text", "label"]].to_dict("index") == {
        "home/a": {"text": "Three.", "label": "home"},
        "work/inbox, message 1": {"text": "One.", "label": "work"},
        "work/inbox, message 2": {"text": "From here on, two.", "label": "work"},
    }


@pytest.mark.parametrize("stub", ["View this mail in HTML.", "Your program cannot show this."])
def test_a_plain_part_that_only_points_to_the_html(read_one, stub):
    message = mail(stub)
    message.add_alternative(f"<p>{PORTUGUESE}</p>", subtype="html")
    assert read_one("a.eml", message.as_bytes()).text == PORTUGUESE


@pytest.mark.parametrize(
    ("delsp", "body"), [("yes", "Irri \r\ngation is"), ("no", "Irrigation \r\nis")]
)
def test_flowed_mail(read_one, delsp, body):
    head = f"From: a@example.org\r\nContent-Type: text/plain; format=flowed; delsp={delsp}\r\n\r\n"
    assert read_one("a.eml", f"{head}{body} dear.\r\nAna").text == "Irrigation is dear.\nAna"


@pytest.mark.parametrize(
    "start",
    [
        "Received: 3 March 2020\nAccepted: 9 May 2020",
        "From: Maria (maria@example.org)",
        "From: Maria (maria@example.org)\nSubject: Visit\nAna: What grows here?",
        "# of farms\n<script>is a tag</script>",
        "Images, text, and sound",
    ],
)
def test_notes_that_start_like_another_format_stay_whole(read_one, start):
    text = f"{start}\n\nThe soil is dry."
    assert read_one("a.txt", text).text == text


def test_xhtml_with_tags_that_close_themselves(read_one):
    page = '<?xml version="1.0"?><html><head><script src="a.js"/><title/></head><p>Dry<br/>soil</p>'
    assert read_one("a.xhtml", page).text == "Dry\nsoil"


@pytest.mark.parametrize("depth", [12, 600])
def test_deep_lists_in_markdown(read_one, depth):
    source = "".join(f"{'  ' * level}- level{level}\n" for level in range(depth)) + "\nEnd"
    words = read_one("a.md", source).text.replace("- ", "").split()
    assert words == [*(f"level{level}" for level in range(depth)), "End"]


def test_rtf_without_deleted_and_hidden_text(read_one):
    rtf = rb"{\rtf1 Dry {\deleted\revauthdel1 w\'e9t {\b and} \u231?cold}soil\v  secret\v0  here}"
    assert read_one("a.rtf", rtf).text == "Dry soil here"


@pytest.mark.parametrize("name", ["tracked.doc", "hidden.docx", "hidden.odt"])
def test_hidden_or_deleted_words_that_are_counted_are_reported(read_one, files, name):
    assert read_one("a", (files / name).with_stem("notes").read_bytes()).reason == ""
    assert read_one("a", (files / name).read_bytes()).reason.startswith("with hidden text")


def test_mojibake_is_mended_and_true_accents_stay(read_one):
    text = read_one("a.txt", "The cafÃ© didnâ€™t open.\nNÃO É FÁCIL, “não”.").text
    assert text == "The café didn’t open.\nNÃO É FÁCIL, “não”."


def test_legacy_encodings(read_one):
    assert read_one("a.txt", PORTUGUESE.encode("mac-roman")).text == PORTUGUESE
    page = '<meta charset="iso-8859-2"><p>Żółta łąka śpi'.encode("iso-8859-2")
    assert read_one("b.html", page).text == "Żółta łąka śpi"


def test_the_encoding_can_be_given(folder):
    source = folder({"a.txt": "Água à noite".encode("cp850")})
    corpus = ts.read_corpus(source, encoding="cp850")
    assert corpus.documents["text"].tolist() == ["Água à noite"]
    assert "Encoding: cp850." in repr(corpus)
    assert "cannot decode" in repr(ts.read_corpus(source, encoding="utf-8"))
    with pytest.raises(ValueError, match="Unknown encoding 'klingon'"):
        ts.read_corpus(source, encoding="klingon")


def test_a_run_of_millions_of_characters_is_no_text(read_one):
    assert read_one("a.txt", "soil" * 600_000).reason.startswith("too large")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.js", "function track() {}"),
        ("a.txt", '<?xml version="1.0"?><a>b</a>'),
        ("a.csv", "text\nsoil"),
        ("a.txt", "%0 Journal Article\n%T Soil"),
        ("a.txt", random.Random(0).randbytes(999)),
        ("a.pdf", b"\x89PNG\r\n\x1a\n" + bytes(99)),
    ],
    ids=["script", "xml", "table", "EndNote", "noise", "picture"],
)
def test_what_is_no_document_is_unsupported(read_one, name, content):
    assert read_one(name, content).reason.startswith("unsupported")


def test_nothing_that_a_document_refers_to_is_fetched(read_one):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        page = f'<html><link rel=stylesheet href="{address}"><img src="{address}"><p>Soil'
        picture = rf'{{\field{{\*\fldinst INCLUDEPICTURE "{address}"}}}}'
        assert read_one("a.html", page).text == "Soil"
        assert read_one("b.rtf", rf"{{\rtf1 Rain{picture}}}").text == "Rain"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("ending", ["", "\nThanks."])
def test_a_transcript_is_not_taken_for_mail(read_one, ending):
    text = f"From: Field notes\nSubject: Visit 3\nAna: What do you grow?\nRui: Maize.\n{ending}"
    assert read_one("a.txt", text.encode()).text == text.strip()


@pytest.mark.parametrize("tag", ["<script>", "<title>", "<nav>", "<laughs>", "<y and so y>"])
def test_in_markdown_a_tag_that_is_never_closed_stays_text(read_one, tag):
    text = read_one("a.md", f"# Notes\nA {tag} here<br>and <b>rain</b>.\n\nMore".encode()).text
    assert text == f"Notes\n\nA {tag} here\nand rain.\n\nMore"
