"""Cards: pictures to share, of a hunt or of the collection. They load Pillow and HarfBuzz."""
