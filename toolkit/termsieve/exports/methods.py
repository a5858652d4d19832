"""A methods paragraph for a paper, made from the recipe."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from platform import python_version

from termsieve.language.codes import CODES
from termsieve.messages import counted
from termsieve.selection.cutoffs import LuhnDF, LuhnTF, MinDF, NonzeroIDF, Salton
from termsieve.selection.named_scores import function_name
from termsieve.selection.ranking import TopTerms
from termsieve.taxonomy.tree import Topic
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Select, Step
from termsieve.terms.terms import Terms

# A source is listed if the paragraph cites it.
SOURCES = {
    "Benjamini and Hochberg, 1995": "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false"
    " discovery rate. Journal of the Royal Statistical Society B 57(1), 289–300.",
    "Deerwester et al., 1990": "Deerwester, S., Dumais, S. T., Furnas, G. W., Landauer, T. K. and"
    " Harshman, R. (1990). Indexing by latent semantic analysis. Journal of the American Society"
    " for Information Science 41(6), 391–407.",
    "Dunning, 1993": "Dunning, T. (1993). Accurate methods for the statistics of surprise and"
    " coincidence. Computational Linguistics 19(1), 61–74.",
    "Liu et al., 2003": "Liu, T., Liu, S., Chen, Z. and Ma, W.-Y. (2003). An evaluation on feature"
    " selection for text clustering. Proceedings of ICML.",
    "Liu et al., 2005": "Liu, L., Kang, J., Yu, J. and Wang, Z. (2005). A comparative study on"
    " unsupervised feature selection methods for text clustering. Proceedings of IEEE NLP-KE.",
    "Luhn, 1958": "Luhn, H. P. (1958). The automatic creation of literature abstracts. IBM Journal"
    " of Research and Development 2(2), 159–165.",
    "Nogueira et al., 2008": "Nogueira, B. M., Moura, M. F., Conrado, M. S., Rossi, R. G.,"
    " Marcacini, R. M. and Rezende, S. O. (2008). Winning some of the document preprocessing"
    " challenges in a text mining process.",
    "Paice, 1990": "Paice, C. D. (1990). Another stemmer. ACM SIGIR Forum 24(3), 56–61.",
    "Porter, 1980": "Porter, M. F. (1980). An algorithm for suffix stripping. Program 14(3),"
    " 130–137.",
    "Porter, 2001": "Porter, M. F. (2001). Snowball: a language for stemming algorithms.",
    "Salton et al., 1975": "Salton, G., Yang, C. S. and Yu, C. T. (1975). A theory of term"
    " importance in automatic text analysis. Journal of the American Society for Information"
    " Science 26(1), 33–44.",
}
_SKIPPED = {
    "addresses": "web and mail addresses",
    "copyright": "copyright lines",
    "quotes": "quoted replies",
    "references": "reference lists",
    "signatures": "signatures",
}
_FORMS = {
    "lemmas": "The inflected forms of a word were counted as one",
    "snowball": "Words were reduced to their Snowball stems (Porter, 2001)",
    "porter": "Words were stemmed, in English by Porter's algorithm (Porter, 1980)",
    "nltk_porter": "Words were stemmed, in English by NLTK's form of Porter's algorithm"
    " (Porter, 1980)",
    "lancaster": "Words were stemmed, in English by the Lancaster algorithm (Paice, 1990)",
    None: "Words were not stemmed",
}
_SCORES = {
    "tf": "frequency",
    "df": "document frequency",
    "tc": "term contribution (Liu et al., 2003)",
    "tv": "term variance (Liu et al., 2005)",
    "tvq": "term variance quality",
    "tvq_present": "term variance quality over the documents that hold the term",
    "topic_coverage": "topic coverage, a score that uses no labels",
}
_PACKAGES = ("NumPy", "SciPy", "scikit-learn", "wordfreq", "PyStemmer")
_PACKAGE_OF = {"lemmas": "simplemma", "nltk_porter": "NLTK", "lancaster": "NLTK"}


def methods(terms: Terms, tree: Topic, *, compares_groups: bool) -> tuple[str, list[str]]:
    """The paragraph, and the sources that it cites."""
    sentences = [
        *_documents(terms),
        *_words(terms.recipe),
        *_choices(terms),
        "Key terms were ranked by termhood, which combines the variety of a term's contexts, its"
        " frequency against that in general language, and signs that it is a noun phrase",
        *_topics(terms, tree),
    ]
    if compares_groups:
        sentences.append(
            "Groups were compared by the log-likelihood ratio (Dunning, 1993) of the numbers of"
            " documents that hold each term, with p adjusted for the false discovery rate"
            " (Benjamini and Hochberg, 1995)"
        )
    packages = filter(None, [*_PACKAGES, _PACKAGE_OF.get(str(terms.recipe.stemmer))])
    sentences.append(
        f"The software was termsieve {version('termsieve')} on Python {python_version()}, with"
        f" {listed(f'{name} {version(name)}' for name in packages)}"
    )
    paragraph = ". ".join(sentences) + "."
    return paragraph, [source for cited, source in SOURCES.items() if cited in paragraph]


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def language_name(code: str) -> str:
    names = (name.title() for name, own in CODES.items() if own == code and len(name) > 3)
    return next(names, code)


def _documents(terms: Terms) -> Iterator[str]:
    languages = listed(map(language_name, terms.languages))
    left_out = 0 if terms.report is None else (terms.report["outcome"] == "discarded").sum()
    after = f", after leaving out {counted(left_out, 'other')}" if left_out else ""
    yield f"We analysed {counted(len(terms.documents), 'document')} in {languages}{after}"
    yield "Terms were extracted in steps that build on earlier work (Nogueira et al., 2008)"


def _words(recipe: Recipe) -> Iterator[str]:
    if recipe.skip:
        yield f"We skipped any {listed(_SKIPPED[name] for name in recipe.skip)}"
    if recipe.stop_words or recipe.add_stop_words:
        lists = {"default": "each language's list", "smart": "the SMART list for English"}
        changes = {"added": recipe.add_stop_words, "taken off": recipe.remove_stop_words}
        made = [f"{len([*words])} {how}" for how, words in changes.items() if words]
        source = lists.get(str(recipe.stop_words), "our own list")
        yield f"Stop words were removed by {source}{f', with {listed(made)}' if made else ''}"
    apart = len([*recipe.separate])
    yield _FORMS[recipe.stemmer] + f", but for {counted(apart, 'spelling')} set apart" * bool(apart)
    if recipe.bigrams:
        whole = f"Phrases of up to {recipe.longest_phrase} words"
        tests = [f"occurred at least {counted(recipe.min_bigram_count, 'time')}"]
        tests += ["were commoner than chance predicts"] * recipe.above_chance
        if recipe.min_llr is not None:
            tests.append(f"had a log-likelihood ratio (Dunning, 1993) above {recipe.min_llr:g}")
        kind = whole if recipe.phrases == "whole" else "Pairs of words, which may span stop words,"
        yield f"{kind} were kept if they {listed(tests)}"
    if protected := len([*recipe.protect]):
        yield f"We protected {counted(protected, 'expression')} from these rules"


def _choices(terms: Terms) -> Iterator[str]:
    steps = terms.recipe.selections
    sizes = terms.steps["terms"].tolist()[-len(steps) - 1 :]
    yield f"This gave {counted(sizes[0], 'term')}"
    last = next((step for step in reversed(steps) if isinstance(step, Select)), None)
    for step, size in zip(steps, sizes[1:], strict=True):
        fitted = terms.selector if step is last else None
        yield f"We then {_choice(step, fitted)}, which left {size:,}"


def _choice(step: Step, fitted: object) -> str:
    if isinstance(step, Keep):
        return f"kept {counted(len(step.names), 'term')} by hand"
    if isinstance(step, Drop):
        parts = [counted(len(step.names), "term")] * bool(step.names)
        parts += [f"all terms that hold “{word}”" for word in step.holding]
        return f"dropped {listed(parts or ['no term'])} by hand"
    if isinstance(step, Merge):
        return f"merged {counted(len(step.groups), 'group')} of synonyms by hand"
    settings = dict(step.settings)
    if step.kind is TopTerms:
        score = settings["score"]
        name = function_name(score) if callable(score) else _SCORES.get(score, score)
        return f"kept the best terms by {name}"
    if step.kind in (LuhnTF, LuhnDF):
        frequency = "frequency" if step.kind is LuhnTF else "document frequency"
        if isinstance(fitted, LuhnTF):
            span = f"from {fitted.low_:,} to {fitted.high_:,}"
            return f"kept the terms with a {frequency} {span} (Luhn, 1958)"
        bounds = {"auto": "a bend of the ranked curve", None: "no limit"}
        low, high = (bounds.get(settings[side], settings[side]) for side in ("low", "high"))
        return f"cut the terms by {frequency} (Luhn, 1958; lower cutoff: {low}; upper: {high})"
    if step.kind is Salton:
        low, high = (f"{100 * share:g}%" for share in settings.values())
        return f"kept the terms of {low} to {high} of the documents (Salton et al., 1975)"
    if step.kind is MinDF:
        return f"kept the terms of at least {counted(settings['documents'], 'document')}"
    if step.kind is NonzeroIDF:
        return "dropped the terms that every document holds"
    return f"selected terms by {step!r}"


def _topics(terms: Terms, tree: Topic) -> Iterator[str]:
    source = "" if tree.is_of(terms) else ", from another selection of documents or terms"
    yield (
        f"Topics were found without labels{source}, by k-means on a latent semantic analysis"
        " (Deerwester et al., 1990) of TF-IDF weights in which each document was averaged with its"
        " nearest neighbours, and were arranged in a tree by average linkage"
    )
    edits = f"After {counted(len(tree.edits), 'edit')} by hand, the" if tree.edits else "The"
    yield f"{edits} tree had {counted(len([*tree.leaves()]), 'topic')} at its lowest level"
