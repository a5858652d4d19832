"""The command line. Only argparse is imported until a command runs, so --help is instant."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="termsieve", description="From documents to a vocabulary and its matrix.")
    commands = parser.add_subparsers(dest="command", required=True)

    run = commands.add_parser("run", help="go from your files to a report, terms and topics")
    run.add_argument(
        "source", type=Path, help="a folder, archive, table, file of records or saved Corpus"
    )
    run.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    run.add_argument(
        "--recipe",
        default="default",
        help="a saved recipe to replay, or a preset: default, stems, nogueira, gaigole",
    )
    run.add_argument("--terms", type=int, metavar="K", help="keep the K best terms")
    run.add_argument("--topics", type=int, metavar="N", help="the number of the tree's leaves")
    run.add_argument("--weighting", help="count, binary, tfidf or sublinear_tfidf")
    run.add_argument("--language", metavar="CODE", help="that of every document, such as pt")
    run.add_argument(
        "--text",
        action="append",
        metavar="COLUMN",
        help="a table's text column; repeat it for several",
    )
    run.add_argument("--id", metavar="COLUMN", help="a table's column of ids")
    run.add_argument("--encoding", metavar="NAME", help="that of the text files, such as cp1252")
    run.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
    labels = run.add_mutually_exclusive_group()
    labels.add_argument("--label", metavar="COLUMN", help="a table's label column")
    labels.add_argument(
        "--no-labels", dest="label", action="store_const", const=False, help="take no labels"
    )

    reproduce = commands.add_parser("reproduce", help="print the first paper's Tables 1-3")
    reproduce.add_argument(
        "collections", nargs="*", help="by default the paper's, or else scipy-manual"
    )
    reproduce.add_argument(
        "--out", type=Path, default=Path("output"), metavar="DIR", help="default: output"
    )

    notebooks = commands.add_parser("notebooks", help="copy out the notebooks and the sample")
    notebooks.add_argument("out", type=Path, metavar="DIR")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    # A file's name may not fit the terminal's code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from termsieve.cli import commands

        getattr(commands, options.pop("command"))(**options)
    except (ValueError, OSError) as error:
        print("termsieve:", *str(error).split(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("termsieve: interrupted.", file=sys.stderr)
        return 130
    return 0
