"""Documents -> flat clusters, and clusters -> a hierarchy. No step sees a label."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd, safe_sparse_dot
from threadpoolctl import threadpool_limits

from termsieve.arrays import Floats, Integers
from termsieve.selection.scores import best_first, document_frequency
from termsieve.selection.weights import weigh_counts

NEIGHBOURS = 15
OWN_SHARE = 0.25  # of a document's place, when it is averaged with its neighbours
LEAST_DIMENSIONS = 20
MOST_TERMS = 30_000
STARTS = 60_000  # tries of k-means, times documents: a small collection can afford more
SAMPLE = 25_000  # documents that fix the centres. More would only slow k-means down.
BLOCK = 2_000  # documents among which neighbours are sought, so that time grows linearly

Nesting = int | list["Nesting"]  # a cluster, or a branch


def unit_weights(counts: sparse.csr_array, fitted: sparse.csr_array) -> sparse.csr_array:
    """Sublinear TF-IDF, with the IDF of ``fitted``. It is never 0, so no row loses its terms."""
    idf = np.log((fitted.shape[0] + 1) / document_frequency(fitted).clip(1))
    return weigh_counts(counts, "sublinear_tfidf", idf).astype(np.float32)


def fingerprints(counts: sparse.csr_array) -> Integers:
    """A number for each row, which only an equal row shares."""
    salt = np.random.default_rng(0).integers(2**64, size=counts.shape[1], dtype=np.uint64)
    prints: Integers = counts.astype(np.uint64) @ salt
    return prints


def cluster(counts: sparse.csr_array, clusters: int) -> list[Integers]:
    """The rows of each cluster, less empty rows. There are fewer if the rows are too alike."""
    rows = np.flatnonzero(np.diff(counts.indptr))
    counts = counts[rows]
    # Copies count once and stay together, and the order of the documents plays no part.
    _, firsts, copy_of = np.unique(fingerprints(counts), return_index=True, return_inverse=True)
    labels = np.zeros(len(firsts), int)
    if min(clusters, len(firsts)) > 1:
        shared = _shared_terms(counts[firsts])
        tries = int(np.clip(STARTS // len(firsts), 10, 60))
        with threadpool_limits(1):  # threads add in any order, which could change the result
            labels = _k_means(_places(unit_weights(shared, shared), clusters), clusters, tries)
    return [rows[members] for members in _members(labels[copy_of])]


def nest(centres: Floats, clusters: list[int] | None = None) -> list[Nesting]:
    """Clusters share a branch if they differ from their siblings' mean in the same direction."""
    clusters = list(range(len(centres))) if clusters is None else clusters
    if len(clusters) < 3:
        return [*clusters]
    directions = normalize(centres[clusters] - centres[clusters].mean(axis=0))
    distances = (1 - directions @ directions.T)[np.triu_indices(len(clusters), 1)].clip(0)
    groups = _members(hierarchy.fcluster(hierarchy.average(distances), 1, "distance"))
    if len(groups) == 1:
        return [*clusters]
    branches: list[Nesting] = []
    for group in groups:
        inside = nest(centres, [clusters[place] for place in group])
        # A branch that holds nearly all of its parent says nothing, and would start a ladder.
        is_branch = 1 < len(group) <= 2 * len(clusters) / 3
        branches += [inside] if is_branch else inside
    return branches


def _shared_terms(counts: sparse.csr_array) -> sparse.csr_array:
    """The commonest columns of those that link documents. A row that has none keeps its own."""
    df = document_frequency(counts)
    kept = np.zeros(len(df), bool)
    kept[best_first(df)[: min(MOST_TERMS, (df > 1).sum())]] = True
    kept[counts[counts @ kept == 0].indices] = True
    return counts[:, kept]


def _places(weights: sparse.csr_array, clusters: int) -> Floats:
    """Each document's direction in latent semantic space, drawn towards its neighbours'."""
    dimensions = min(max(2 * clusters, LEAST_DIMENSIONS), *weights.shape)
    axes, lengths, _ = randomized_svd(weights, dimensions, n_iter=5, random_state=0)
    places: Floats = normalize(axes * lengths)
    # The neighbourhood must be well within a cluster of the mean size.
    if neighbours := min(NEIGHBOURS, len(places) // (3 * clusters)):
        places = normalize(places - places.mean(axis=0))  # what all share tells none apart
        graph = _neighbour_graph(weights, places, neighbours)
        for _ in range(2):
            places = normalize(OWN_SHARE * places + (1 - OWN_SHARE) * (graph @ places))
    return places


def _neighbour_graph(weights: sparse.csr_array, places: Floats, most: int) -> sparse.csr_array:
    """Links both ways between each document and its nearest, by cosine. A row adds up to 1."""
    links = []
    for rows in _blocks(places):
        cosines = safe_sparse_dot(weights[rows], weights[rows].T, dense_output=True)
        np.fill_diagonal(cosines, 0)
        nearest = np.argpartition(cosines, -min(most, len(rows)), axis=1)[:, -most:]
        strengths = np.take_along_axis(cosines, nearest, axis=1)
        links.append((strengths.ravel(), rows.repeat(nearest.shape[1]), rows[nearest].ravel()))
    strength, source, target = map(np.concatenate, zip(*links, strict=True))
    graph = sparse.csr_array((strength, (source, target)), shape=(len(places),) * 2)
    return normalize(graph + graph.T, "l1")


def _blocks(places: Floats) -> Iterator[Integers]:
    """Sets of similar documents, each small enough to compare all of its pairs."""
    rough = min(2 * len(places) // BLOCK, 100) if len(places) > BLOCK else 1
    for rows in _members(_k_means(places, rough, tries=1)):
        yield from np.array_split(rows, -(-len(rows) // BLOCK))


def _k_means(places: Floats, clusters: int, tries: int) -> Integers:
    sample = places[:: -(-len(places) // SAMPLE)]  # the fingerprints have shuffled them
    different = len(np.unique(sample.round(2), axis=0))
    means = KMeans(min(clusters, different), n_init=tries, random_state=0)
    labels: Integers = means.fit(sample).predict(places)
    return labels


def _members(labels: Integers) -> list[Integers]:
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]
