"""What a key press means, wherever it was heard. Nothing here uses Textual."""
