"""Each document's language, where a table's column and the text may disagree."""

import re

import pandas as pd

from termsieve.language.detection import detect_languages
from termsieve.language.stop_words import stop_list
from termsieve.reading.batch import STATED_LANGUAGE

WORD = re.compile(r"[^\W\d_]{2,}")
FUNCTION_SHARE = 0.15  # of the words; running text reaches it
DETECTED_CHARACTERS = 2_000_000  # of each text, so that a huge one takes little memory
READ_CHARACTERS = 2000


def with_languages(documents: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Fill in the missing languages, and say where they came from.

    A column may hold the language of each respondent, not of the answer. So it counts only where
    the text is not plainly in another.
    """
    stated = documents.get(STATED_LANGUAGE, documents["language"]).astype("str")
    documents = documents.drop(columns=STATED_LANGUAGE, errors="ignore")
    unknown = documents["language"].isna()
    if not unknown.any():
        return documents, ""
    # All the texts are shown to the detector, since the collection settles the short ones.
    starts = [text[:DETECTED_CHARACTERS] for text in documents["text"].tolist()]
    detected = pd.Series(detect_languages(starts), documents.index)
    rows = pd.DataFrame({"text": documents["text"], "stated": stated, "detected": detected})
    rows = rows[unknown & stated.notna()]
    overruled = []
    for code, group in rows.groupby("stated"):
        # Answers that are too short to tell go with the others that state the same language.
        pooled = " ".join(group["text"].head(200).str[:100])
        is_wrong = _is_plainly(pooled, group["detected"].mode()[0], code)
        for row in group[group["detected"] != code].itertuples():
            if is_wrong or _is_plainly(row.text[:READ_CHARACTERS], row.detected, code):
                overruled.append(row.Index)
    languages = documents["language"].fillna(stated.mask(stated.index.isin(overruled)))
    origin = "from the column 'language'" if len(rows) else "detected from the text"
    if overruled:
        origin += f", but from the text for {len(overruled):,} that are plainly in another"
    return documents.assign(language=languages.fillna(detected)), origin


def _is_plainly(text: str, detected: str, stated: str) -> bool:
    """Whether a text has the function words of the detected language, and not the other's."""
    words = WORD.findall(text.lower())
    ours, theirs = stop_list(detected), stop_list(stated)
    support = sum(word in ours and word not in theirs for word in words)
    doubt = sum(word in theirs and word not in ours for word in words)
    if not ours:
        return bool(theirs) and not doubt and len(text) >= 50
    return support >= max(2, FUNCTION_SHARE * len(words), 3 * doubt)
