"""Reading and writing files of results. Nothing here knows of a stored league."""
