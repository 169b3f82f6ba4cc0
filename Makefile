.DEFAULT_GOAL := help
PREFIX ?= $(HOME)/.local
VENV := .venv/bin
# Extra arguments for pytest, such as ARGS='-k handoff'.
ARGS ?=

.PHONY: help setup install demo check lint specs

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /|/' | awk -F'|' '{printf "  %-14s %s\n", $$1, $$2}'

setup: .venv/.runtime ## Install the Python dependencies into .venv

.venv/.runtime: pyproject.toml
	sh lib/setup.sh
	@touch $@

.venv/.dev: pyproject.toml
	sh lib/setup.sh dev
	@touch $@ .venv/.runtime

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

specs: .venv/.dev ## Run the specs that need no agent
	$(VENV)/pytest -q -n auto --ignore=features/agents --ignore=features/dsh $(ARGS)
