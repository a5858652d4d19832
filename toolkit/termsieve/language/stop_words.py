"""The built-in stop lists. stop_lists/CREDITS.md says where they come from."""

from functools import cache
from importlib.resources import files

from termsieve.words.characters import fold_word

LISTED_LANGUAGES = ("en", "pt", "es", "fr", "de", "it", "nl", "da", "no", "sv", "fi", "hu", "ru")

# Function words that Snowball's lists lack.
_ADDED = {
    "en": """also although among amongst another can either else however may might must neither
        onto per shall since therefore though thus toward towards unless upon via whereas whether
        whose will within without yet""",
    "pt": """é ser sido sendo ter têm tido tendo estar estando haver havia haviam sobre sob após
        ante contra desde durante perante porque pois porém embora enquanto então onde cada quais
        cujo cuja cujos cujas uns umas outro outra outros outras todo toda todos todas tudo algum
        alguma alguns algumas muita muitos muitas mesma mesmos mesmas ainda assim além tão si
        deste desta destes destas disto desse dessa desses dessas disso daquele daquela neste nesta
        nestes nestas nisto nesse nessa nesses nessas nisso naquele naquela nele nela neles nelas
        lo la los las pra""",
    "es": """ser haber tener según tras hacia mediante aunque pues si así además cada cuales cuyo
        cuya cuyos cuyas aquel aquella aquellos aquellas aquello ello unas toda todas algún alguna
        alguno mucha muchas mismo misma mismos mismas tan cómo cuál cuándo dónde quién""",
}
# Content words that they hold, or that lose their accent to look like one.
_REMOVED = {"es": "estado estados seria serias"}


@cache
def stop_list(language: str, smart: bool = False) -> frozenset[str]:
    """A language's function words: Snowball's, amended. ``smart`` takes SMART's for English.

    >>> "the" in stop_list("en"), "value" in stop_list("en"), "value" in stop_list("en", True)
    (True, False, True)
    """
    if language not in LISTED_LANGUAGES:
        return frozenset()
    if smart and language == "en":
        return frozenset(_read("smart"))
    words = {*_read(language), *_ADDED.get(language, "").split()}
    if language in ("pt", "es"):  # often typed without accents
        words |= {fold_word(word, keep_enye=True) for word in words}
    return frozenset(words.difference(_REMOVED.get(language, "").split()))


def _read(name: str) -> list[str]:
    return (files(__package__) / "stop_lists" / f"{name}.txt").read_text("utf-8").split()
