"""What is shown to the user, in the terminal or on a page."""
