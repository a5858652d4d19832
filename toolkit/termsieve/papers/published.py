"""The first paper's Tables 1-3 (Nogueira et al.), as references to print beside ours.

The figures under ``news-pt`` are for IFM, a different collection, which it stands in for.
"""

METHODS = ("Luhn-TF", "Luhn-DF", "Salton", "TC", "TV", "TVQ")

# Onegrams, twograms, and twograms chosen.
GRAMS = {
    "cbr-ilp-ir-son": (23_155, 104_461, 31_238),
    "20newsgroups-sample": (17_410, 63_489, 15_707),
    "news-pt": (34_789, 606_404, 26_203),
}

# In the order of METHODS.
SIZES = {
    "cbr-ilp-ir-son": (10_760, 5998, 4001, 10_760, 10_760, 10_760),
    "20newsgroups-sample": (4689, 3577, 1446, 4689, 4689, 4689),
    "news-pt": (16_540, 11_132, 7615, 16_540, 16_540, 16_540),
}

# Accuracy in % and its deviation, in the order of METHODS.
ACCURACY = {
    ("cbr-ilp-ir-son", "C4.5"):
        ((84.26, 4.72), (83.70, 4.80), (80.56, 5.34), (88.48, 4.04), (88.50, 4.04), (88.48, 4.04)),
    ("cbr-ilp-ir-son", "SVM"):
        ((94.11, 2.80), (93.05, 3.02), (91.95, 3.25), (95.00, 2.70), (95.06, 2.59), (95.11, 2.50)),
    ("20newsgroups-sample", "C4.5"):
        ((38.57, 2.79), (39.57, 3.57), (38.58, 3.85), (39.77, 3.71), (37.98, 3.24), (40.48, 2.72)),
    ("20newsgroups-sample", "SVM"):
        ((37.18, 3.59), (34.57, 4.08), (34.37, 2.64), (38.48, 3.67), (37.98, 3.72), (40.28, 3.94)),
    ("news-pt", "C4.5"):
        ((82.13, 3.84), (82.48, 2.50), (76.10, 5.04), (83.33, 3.44), (83.33, 3.72), (83.33, 3.72)),
    ("news-pt", "SVM"):
        ((78.68, 4.06), (78.00, 3.38), (74.04, 4.56), (78.85, 3.79), (78.51, 4.14), (78.85, 4.29)),
}  # fmt: skip
