"""What every form is built from."""
