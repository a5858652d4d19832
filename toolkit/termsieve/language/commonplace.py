"""Words that belong to no field, though a collection may use them far more than most text does.

They stay in the matrix, and only rank low as key terms. The tables are model-labelled.
"""

_DATES_AND_NUMERALS = {
    "de": """zwei drei vier fünf zehn tag woche monat jahr montag dienstag mittwoch donnerstag
        freitag samstag sonntag januar februar märz april mai juni juli august september oktober
        november dezember""",
    "en": """one two three four five six seven eight nine ten day week month year monday tuesday
        wednesday thursday friday saturday sunday january february april june july august
        september october november december""",
    "es": """dos tres cuatro cinco seis diez vez día semana mes trimestre año lunes martes
        miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio julio agosto
        septiembre octubre noviembre diciembre""",
    "fr": """deux trois quatre cinq six dix fois jour semaine mois an année lundi mardi mercredi
        jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet août septembre
        octobre novembre décembre""",
    "pt": """dois duas três quatro cinco seis dez vez dia semana mês trimestre ano feira sábado
        domingo janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro
        dezembro""",
}
_REPORTING = {
    "de": "abbildung ansatz artikel beispiel ergebnis kapitel methode studie tabelle untersuchung",
    "en": """abstract analysis application approach article author chapter conclusion example
        experiment experimental figure finding framework introduction method methodology paper
        problem proposed research researcher result section study table technique""",
    "es": """análisis artículo autor capítulo conclusión ejemplo enfoque estudio figura
        investigación investigador método metodología propuesto resultado resumen tabla trabajo""",
    "fr": """analyse approche article auteur chapitre conclusion étude exemple figure méthode
        méthodologie paragraphe proposée recherche résultat résumé section tableau""",
    "pt": """abordagem análise artigo autor capítulo conclusão estudo exemplo figura método
        metodologia pesquisa pesquisador proposto resultado resumo tabela trabalho""",
}


def dates_and_numerals(language: str) -> frozenset[str]:
    """The words that say when, or how many."""
    return frozenset(_DATES_AND_NUMERALS.get(language, "").split())


def reporting_words(language: str) -> frozenset[str]:
    """The words with which any paper speaks of itself."""
    return frozenset(_REPORTING.get(language, "").split())
