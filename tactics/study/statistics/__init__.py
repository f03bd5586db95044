"""What is measured of battles, and how sure each figure is."""
