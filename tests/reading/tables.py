"""Small tables, and the forms that they are saved in."""

import csv
import io

import openpyxl

ROWS = [
    ["text", "label", "code"],
    ["A irrigação do feijão exige manutenção, e não é fácil.", "água", "007"],
    ['The "soil" is dry; rain is rare,\nand so are the bees.', "NA", "null"],
    ["La sequía del otoño dañó los olivos de la montaña.", "água", "1.50"],
]


def delimited(rows, separator=",", line_end="\n"):
    csv.writer(stream := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(
        rows
    )
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


ANSWERS = ["Very good", "Too slow", "The staff were kind", "Clean rooms", "It was far too loud"]


def texts(corpus):
    return corpus.documents["text"].tolist()
