"""The tuners: widgets that draw a choice, and forward what the user does to it."""
