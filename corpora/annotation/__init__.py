"""Word classes and roles, as corpora give them or as they are derived."""
