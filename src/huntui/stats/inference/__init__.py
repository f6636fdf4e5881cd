"""From results back to rules: the audit, and the simulation that checks the solvers."""
