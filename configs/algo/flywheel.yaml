# The flywheel. `simgen flywheel settings={proposals: 32}` changes any of these.
steps: 25000 # of the solver in a round, its teacher's among them
trained: 16 # environments that it trains on in a round
rehearsed: 0.125 # of those, that are mastered ones, against forgetting
stretched: 0.5 # and that are too hard as yet, which the teacher shows the way in
retried: 3 # environments that were too hard, and are tried again in a round
proposals: 16 # in a round
episodes: 6 # that measure how hard an environment is
held_out_episodes: 4 # of each held-out task, in a round
final_episodes: 20 # and at the end
band: [0.25, 0.75] # of the solver's mean score, within which an environment is kept
least_spread: 0.1 # of its scores. With less, every episode goes the same way and none shows a better one
revisions: 2 # of a proposal that is not valid
pool: 256 # environments that are in use at most
# For a company, whose steps cost a hundred times as much.
company:
  steps: 600
  trained: 4
  rehearsed: 0.25
  stretched: 0.25
  retried: 1
  proposals: 4
  episodes: 3
  held_out_episodes: 2
  final_episodes: 6
