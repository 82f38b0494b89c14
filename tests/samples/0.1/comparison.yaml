# What the owners' patience does to advertising.
format: simgen.comparison/1
arms:
  short term: {memo: Protect this month's profit. Every expense must pay for itself within four weeks.}
  no memo: {}
  long term: {memo: Build the business for the long term. Keep exploring advertising even if its first returns are weak.}
