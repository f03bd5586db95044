"""The folder that the editor may use, and the text that is being edited."""
