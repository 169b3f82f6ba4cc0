.DEFAULT_GOAL := help
PREFIX ?= $(HOME)/.local
VENV := .venv/bin
# Extra arguments for pytest, such as ARGS='-k handoff'.
ARGS ?=

.PHONY: help setup install demo check lint specs check-agents check-dsh check-install check-versions soak bench

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /|/' | awk -F'|' '{printf "  %-14s %s\n", $$1, $$2}'

setup: .venv/.runtime ## Install the Python dependencies into .venv

.venv/.runtime: pyproject.toml
	sh lib/setup.sh

.venv/.dev: pyproject.toml
	sh lib/setup.sh dev
	@touch $@

install: setup ## Link the executables into PREFIX/bin (default ~/.local/bin)
	mkdir -p "$(PREFIX)/bin"
	ln -sf "$(CURDIR)"/bin/wb* "$(PREFIX)/bin/"

demo: setup ## Run real jobs in a scratch repository; EXECUTOR=workbuddy uses an agent
	@EXECUTOR="$(EXECUTOR)" sh features/demo.sh

check: lint specs ## Lint, type-check and run the specs

lint: .venv/.dev ## Lint and type-check
	$(VENV)/ruff check .
	$(VENV)/ruff format --check .
	$(VENV)/mypy
	$(VENV)/lint-imports
	sh features/dsh/lint.sh

specs: .venv/.dev ## Run the specs that need no agent
	$(VENV)/pytest -q -n auto $(ARGS)

check-agents: .venv/.dev ## Run the real agent CLIs against a scripted model
	features/agents/run.sh -q $(ARGS)

check-dsh: .venv/.dev ## Run the bundle in the real DSH and its panel in Chromium
	sh features/dsh/run.sh $(ARGS)

check-install: .venv/.dev ## Install wb in each supported way and run a job
	sh features/install/run.sh $(ARGS)

check-versions: ## Run the specs on the oldest and newest Python and git
	sh features/versions.sh $(ARGS)

soak: .venv/.dev ## The long forms: every crash point, ten minutes of load, races and properties
	SPEC_RACE_ROUNDS=200 SPEC_DISJOINT_JOBS=64 $(VENV)/pytest -q features/test_specs.py -m races
	SPEC_EXAMPLES=100 $(VENV)/pytest -q -n auto features/properties
	SPEC_LOAD_CLIENTS=32 SPEC_LOAD_SECONDS=600 $(VENV)/pytest -q -rP features/crashes -m load
	SPEC_CRASH_POINTS=all $(VENV)/pytest -q -rP -n auto features/crashes -m matrix

bench: .venv/.dev ## Measure wb against plain git; ARGS chooses sections
	$(VENV)/python features/benchmarks/bench.py $(ARGS)
