PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
EDITABLE := --no-build-isolation --config-settings editable_mode=strict --editable
PYTEST := $(BIN)/pytest -n 2 --dist loadfile # so that a file's fixtures are made once
SOURCES := engine assets configs policies

# The real LeRobot needs Python 3.12 and torch, so it has an environment of its own. So has an older release, which
# reads format v2.1. Set SIMGEN_LEROBOT_PYTHON or SIMGEN_LEROBOT_V21_PYTHON to use one that you already have.
LEROBOT := build/lerobot
LEROBOT_V21 := build/lerobot-v2.1
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool) 2> /dev/null)))

# The benchmark's peers, each in an environment of its own, since they need other versions of MuJoCo and numpy.
PEERS := build/peers
PEER_robosuite := robosuite==1.5.2 mujoco==3.3.7 numpy==1.26.4 numba==0.68.1
PEER_fetch := gymnasium-robotics==1.4.2 gymnasium==1.4.0 mujoco==3.3.7 numpy==2.4.6

.PHONY: demo bench setup setup-all setup-fluids setup-lerobot setup-lerobot-v2.1 test test-all reference lint format FORCE
.NOTPARALLEL:
.DELETE_ON_ERROR:

demo: $(VENV)/.linked
	$(BIN)/simgen generate "put the mug in the drawer and close it" episodes=10 out=runs/demo

bench: $(VENV)/.linked $(PEERS)/robosuite/.installed $(PEERS)/fetch/.installed
	$(BIN)/simgen bench peers=$(PEERS) out=runs/bench/$$(date +%Y%m%d-%H%M%S)

setup: $(VENV)/.dev $(VENV)/.linked

setup-all: setup setup-fluids $(if $(SIMGEN_LEROBOT_PYTHON),,setup-lerobot) $(if $(SIMGEN_LEROBOT_V21_PYTHON),,setup-lerobot-v2.1)

setup-fluids: $(VENV)/.fluids $(VENV)/.linked

setup-lerobot: $(LEROBOT)/.installed

setup-lerobot-v2.1: $(LEROBOT_V21)/.installed

test: setup
	$(PYTEST)

test-all: setup-all
	$(PYTEST) -m ""

reference: setup
	$(BIN)/python docs/reference/make.py

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("simgen needs Python 3.11+: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing simgen's dependencies into $(VENV)"
	@$(PIP) install --constraint constraints.txt setuptools
	@$(PIP) install --constraint constraints.txt $(EDITABLE) .
	@touch $@

$(VENV)/.dev: $(VENV)/.base
	@echo "Installing the development tools into $(VENV)"
	@$(PIP) install --constraint constraints.txt $(EDITABLE) ".[dev]"
	@touch $@

# Genesis needs an older Pillow than the pinned one.
$(VENV)/.fluids: $(VENV)/.base
	@echo "Installing Genesis into $(VENV). It is 3 GB, and brings AGPL and GPL packages: see docs/liquids.md"
	@grep -iv '^pillow==' constraints.txt > $@.constraints
	@$(PIP) install --constraint $@.constraints $(EDITABLE) ".[fluids]"
	@touch $@

# Only a strict editable install shows mypy, import-linter and editors the folder mapping. It links files one by one
# under build/, so it is redone whenever the list of files changes or the links are gone. Bytecode is written here, since
# where PYTHONDONTWRITEBYTECODE is set every process would compile the source again.
$(VENV)/.linked: $(VENV)/.base FORCE
	@find $(SOURCES) -type f -not -path '*/__pycache__/*' -not -name '.*' | LC_ALL=C sort > $@.new
	@if ! cmp -s $@.new $@ || ! test -e build/__editable__.simgen-*/simgen/__init__.py; then \
		echo "Linking the source into $(VENV)"; $(PIP) install --no-deps $(EDITABLE) .; \
	fi
	@$(BIN)/python -m compileall -qq build/__editable__.simgen-*/simgen || true
	@mv $@.new $@

# conda-forge has a CPU build of torchvision, which saves several gigabytes. Without torchcodec, LeRobot uses PyAV.
$(LEROBOT)/.installed:
ifneq ($(CONDA),)
	$(CONDA) create --yes --prefix "$(CURDIR)/$(LEROBOT)" --override-channels --channel conda-forge \
		python=3.12 pip 'pytorch=2.13.0=cpu*' 'torchvision=*=cpu*'
else
	python3.12 -m venv $(LEROBOT)
endif
	$(LEROBOT)/bin/python -m pip install --quiet 'lerobot[dataset]==0.7.1' --editable .
	$(LEROBOT)/bin/python -m pip uninstall --quiet --yes torchcodec
	touch $@

# Only what its dataset reader imports: the rest of that release's dependencies train policies and drive real robots.
$(LEROBOT_V21)/.installed:
ifneq ($(CONDA),)
	$(CONDA) create --yes --prefix "$(CURDIR)/$(LEROBOT_V21)" --override-channels --channel conda-forge \
		python=3.11 pip 'pytorch=2.7.1=cpu*' 'torchvision=0.22=cpu*'
else
	$(PYTHON) -m venv $(LEROBOT_V21)
	$(LEROBOT_V21)/bin/python -m pip install --quiet torch==2.7.1 torchvision==0.22.1
endif
	$(LEROBOT_V21)/bin/python -m pip install --quiet datasets==3.6.0 'av>=14.2,<16' jsonlines 'huggingface-hub<1'
	$(LEROBOT_V21)/bin/python -m pip install --quiet --no-deps lerobot==0.3.3
	touch $@

# A peer that does not install is reported by the benchmark, which goes on without it. The next run tries again.
$(PEERS)/%/.installed:
	@echo "Installing $(PEER_$*) into $(@D)"
	-@$(PYTHON) -m venv $(@D) && $(@D)/bin/python -m pip --disable-pip-version-check --quiet install $(PEER_$*) && touch $@
