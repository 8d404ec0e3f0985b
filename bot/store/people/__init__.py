"""What reaches every mention of a person: erasing above all, and merging."""
