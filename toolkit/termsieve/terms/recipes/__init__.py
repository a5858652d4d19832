"""The settings, the steps taken since, and the file that holds them."""
