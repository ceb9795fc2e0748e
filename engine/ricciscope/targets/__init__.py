"""From candidates to drug targets: drugs, dependency, gene lists and enrichment."""
