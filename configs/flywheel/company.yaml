# The market that the flywheel starts from, and the changes to it by which it is judged.
start: {base: marketplace, shoppers: {count: 20000}, warm_up_weeks: 12}
held_out:
  - {rivals: {cost_share: 0.3, attention: 0.7}}
  - {rivals: {ad_share: 0.6, entry_chance: 0.2}}
  - {shocks: [{kind: demand, size: -0.4, week: 6, weeks: 12}]}
  - {shocks: [{kind: demand, size: 0.7, week: 4, weeks: 10}]}
  - {shocks: [{kind: tariff, size: 0.2, week: 3, weeks: 24}]}
  - {shocks: [{kind: shortage, size: 0.7, week: 8, weeks: 8}, {kind: rival_bids, size: 1.5, week: 12, weeks: 10}]}
