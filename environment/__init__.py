"""What a child meets: speech, a world of concepts, and test designs."""
