"""What is known of the speech and never heard: tags, lemmas, roles and true meanings."""
