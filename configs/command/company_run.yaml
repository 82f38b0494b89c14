weeks: null
worlds: 1
seed: 0
market: marketplace
agents: rules
organisation: standard
memo: null
situation: null
export: [mail, conversations]
turn_timeout: 60
llm_url: null
llm_model: default
llm_timeout: 120
llm_budget: 2000000
workers: null
runner: local
address: null
out: null
