"""From the documents and their candidates to the columns that a recipe leaves."""
