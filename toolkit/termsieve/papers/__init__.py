"""The collections, the published figures, Tables 1-3 and the Reuters study."""
