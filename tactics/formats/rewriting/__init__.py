"""Changing a TOML text, and leaving every character that the change does not need.

tomlkit would not do. It moves tables of one name together as it reads, drops the comment above
whatever follows a deleted table, and puts a new key below the next table's comment.
"""
