"""The words and buttons of Hobbiton."""
