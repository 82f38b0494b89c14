"""The proposer and solver loop: new environments from a solver's failures, in either world."""
