# What the default firm's work, and its talk, are worth.
format: simgen.comparison/1
arms:
  default: {}
  idle: {agents: idle}
  random: {agents: random}
  silent: {organisation: {communication: false}}
