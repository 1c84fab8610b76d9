"""The papers' experiments: their conditions, runs, verdicts and figures."""
