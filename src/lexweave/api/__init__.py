"""The objects that users walk: project, word, sense and evidence."""
