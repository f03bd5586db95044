"""What a scripted creature remembers, and the weights that steer it."""
