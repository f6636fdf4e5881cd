"""All that runs beside the keys, under the app or without it. Nothing here uses Textual."""
