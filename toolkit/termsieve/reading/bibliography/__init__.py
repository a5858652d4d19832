"""The exports of bibliographic databases -> a table of records."""
