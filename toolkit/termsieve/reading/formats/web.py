"""HTML and Markdown: the text that a reader sees."""

import re
from html import unescape
from html.entities import html5

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from termsieve.reading.decoding import tidy
from termsieve.reading.document import Document

FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w -]*:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
VOID = "br|hr|img|input|link|meta|source|wbr"
SELF_CLOSED = re.compile(rf"<(?!(?:{VOID})\b)([A-Za-z][\w:-]*+)[^<>]*(?<=/)>", re.IGNORECASE)
TAG = re.compile(r"<(?:/?([A-Za-z][\w:-]*+)(?:\s[^<>]*?)?(/?)>)?")
NEEDS_NO_CLOSING = {*VOID.split("|"), "p", "li", "td", "tr"}
ENTITY = re.compile(r"&(?:[A-Za-z]\w+|#\d+|#[xX][0-9a-fA-F]+);")

UNSEEN = (
    "title, script, style, template, noscript, iframe, svg, annotation, xml, nav, [hidden],"
    "[style*='display:none' i], [style*='display: none' i]"
)
BLOCKS = (
    "address, article, aside, blockquote, button, caption, center, dd, details, div, dl, dt,"
    "fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, label,"
    "legend, li, main, ol, option, p, pre, section, summary, table, td, textarea, th, ul"
)
# In HTML's source a line end is only a space, so the real breaks need other characters.
LINE_BREAK, BLOCK_BREAK = "\u2028", "\u2029"


def read_html(source: str) -> Document:
    page = LexborHTMLParser(SELF_CLOSED.sub(r"\g<0></\1>", source))  # XHTML closes tags so
    title = page.css_first("title:not(svg title)")
    author = page.css_first("meta[name='author' i], meta[name='dc.creator' i]")
    properties = title.text() if title else "", (author and author.attributes.get("content")) or ""
    for node in reversed(page.css(UNSEEN)):  # children first, while they still exist
        if node.tag not in ("html", "body"):  # pages hide these until their scripts have run
            node.decompose()
    for node in page.css("br"):
        node.insert_before(LINE_BREAK)
    for node in page.css("sup"):
        node.insert_before(" ")  # a footnote's number is no part of the word before it
    for node in page.css(BLOCKS):
        node.insert_before(BLOCK_BREAK)
        node.insert_after(BLOCK_BREAK)
    for node in reversed(page.css("pre")):
        node.replace_with(node.text().replace("\n", LINE_BREAK))
    text = re.sub(r"[ \t\r\n]+", " ", page.body.text() if page.body else "")
    blocks = (re.sub(f" ?{LINE_BREAK} ?", "\n", block).strip() for block in text.split(BLOCK_BREAK))
    return Document("\n\n".join(filter(None, blocks)), *properties)


def read_markdown(source: str) -> Document:
    front_matter = FRONT_MATTER.match(source)
    head, body = (front_matter[1], source[front_matter.end() :]) if front_matter else ("", source)
    fields = {
        key.lower(): value.strip("\"'[] ") for key, value in re.findall(r"(?m)^(\w+):(.*)", head)
    }
    # Past its limit of nesting the parser would drop the rest without a word.
    parser = MarkdownIt("commonmark", {"maxNesting": len(body) + 20})
    try:
        html = parser.enable(["table", "strikethrough"]).render(body)
    except RecursionError:
        return Document(source)
    text = read_html(_with_stray_tags_as_text(html)).text
    return Document(text, fields.get("title", ""), fields.get("author", ""))


def render_fragment(text: str) -> str:
    """Text that may hold some tags and entities, as a browser would show it."""
    if "<" in text and (marked := _with_stray_tags_as_text(text)).count("<") > marked.count("<!--"):
        marked = re.sub(r"&(?!#?\w+;)", "&amp;", marked)
        return tidy(read_html(marked.replace("\n", LINE_BREAK)).text)
    return ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    is_known = entity[0][1] == "#" or entity[0][1:] in html5
    return tidy(unescape(entity[0])) if is_known else entity[0]


def _with_stray_tags_as_text(html: str) -> str:
    """Prose may name a tag, or say <laughs>. One that is never closed would swallow text."""
    opened, closed = (
        set(re.findall(rf"<{slash}([\w:-]+)[\s>]", html.lower())) for slash in ("", "/")
    )
    last_comment = html.rfind("-->")

    def kept(tag: re.Match[str]) -> str:
        is_comment = tag.start() < last_comment and html.startswith("<!--", tag.start())
        name = (tag[1] or "").lower()
        # "if x<p and y>q" holds no tag, but <p class=a> is one.
        is_plain = re.match(r"</?[\w:-]+(\s*/?>|(\s+[\w:-]+)+=)", tag[0])
        is_real = (name in opened and name in closed) or (
            is_plain and (tag[2] or name in NEEDS_NO_CLOSING)
        )
        return tag[0] if is_real or is_comment else f"&lt;{tag[0][1:]}"

    return TAG.sub(kept, html)
