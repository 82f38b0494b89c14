# The tasks of the benchmark in docs/compensation.md.
format: simgen.suite/1
tasks: {reach: reach, lift: lift, pick_place: pick_place, stack: stack, open_drawer: open_drawer}
