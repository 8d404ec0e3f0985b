"""All the SQL, and the files that it runs on."""
