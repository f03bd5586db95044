"""What a scripted creature remembers."""
