"""The speed benchmark. `simgen.studies.bench.run` has the method."""
