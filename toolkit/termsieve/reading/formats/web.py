"""HTML and Markdown: the text that a reader sees."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from termsieve.reading.document import Document

FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w -]*:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
OPENING_TAG, CLOSING_TAG = re.compile(r"<([A-Za-z][\w-]*+)(?![^<>]*/>)"), re.compile(r"</([\w-]+)")
NEEDS_NO_CLOSING = "br hr img input link meta source wbr p li td tr"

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
    page = LexborHTMLParser(source)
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
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    # Prose may name a tag, or say <laughs>. One that is never closed would swallow text.
    tags = {*CLOSING_TAG.findall(html.lower()), *NEEDS_NO_CLOSING.split()}
    html = OPENING_TAG.sub(lambda tag: tag[0] if tag[1].lower() in tags else f"&lt;{tag[1]}", html)
    return Document(read_html(html).text, fields.get("title", ""), fields.get("author", ""))
