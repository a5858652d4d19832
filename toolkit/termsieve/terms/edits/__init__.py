"""A specialist's edits: what they name, spreadsheets of them, and suggestions."""
