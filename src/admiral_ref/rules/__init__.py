"""The rules, as pure functions: no files, printing, clock or global random."""
