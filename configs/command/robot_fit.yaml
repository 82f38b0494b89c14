columns: {}
angles: auto
decimal: auto
mass: null
length: null
joints: [all]
rated_effort: null
out: null
