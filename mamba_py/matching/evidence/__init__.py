"""The observed predicates that a rule file can declare. Evidence holds no weights."""
