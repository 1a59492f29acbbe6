# Each target sets up what it needs in a virtual environment. For another interpreter:
#     make test PYTHON=python3.14 VENV=.venv314
# ARGS goes to the tool that a target runs:
#     make test262 ARGS=built-ins/Map
PYTHON ?= python3
VENV ?= .venv
ARGS ?=
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
LINTERS := $(abspath $(VENV))/linters/node_modules
ESLINT := NODE_PATH=$(LINTERS) $(LINTERS)/.bin/eslint
PRETTIER := $(LINTERS)/.bin/prettier --log-level=warn --print-width=100
FORMATTED := 'src/shapeling/**/*.{js,css}' 'playground/**/*.{js,css}'

.PHONY: help demo test integration lint format conformance test262 node-tests wpt wasm-spec bench libraries playground clean

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /make \1: /p' Makefile

demo: $(VENV)/.installed ## Run an example
	$(BIN)/python examples/tour.py

test: $(VENV)/.installed-test ## Run the tests
	$(BIN)/python -m pytest --quiet --numprocesses=auto $(ARGS)

integration: $(VENV)/.installed-test $(VENV)/.installed-integration ## Test with Node, Chromium and other packages
	$(BIN)/python -m pytest --quiet --numprocesses=auto --dist=worksteal tests/integration $(ARGS)

lint: $(VENV)/.installed-lint $(VENV)/.installed-test $(VENV)/.linters ## Check style and types (needs npm)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(ESLINT) src playground
	$(PRETTIER) --check $(FORMATTED)

format: $(VENV)/.installed-lint $(VENV)/.linters ## Format the code
	$(BIN)/ruff check --select=I --fix
	$(BIN)/ruff format
	$(PRETTIER) --write $(FORMATTED)

conformance: test262 node-tests wpt wasm-spec ## Run the outside suites whole. ARGS=--sample runs a fixed tenth of each

test262: $(VENV)/.installed-test ## Run the language's conformance suite (fetched with git)
	$(BIN)/python -m tools.test262 $(ARGS)

node-tests: $(VENV)/.installed-test ## Run Node's own tests of its modules (fetched with git)
	$(BIN)/python -m tools.node_tests $(ARGS)

wpt: $(VENV)/.installed-test ## Run the web-platform tests of the web's globals (fetched with git)
	$(BIN)/python -m tools.wpt $(ARGS)

wasm-spec: $(VENV)/.installed-test ## Run WebAssembly's test suite (fetched with git; needs wabt)
	$(BIN)/python -m tools.wasm_spec $(ARGS)

bench: $(VENV)/.installed-bench ## Measure speed beside QuickJS, dukpy, Js2Py and Node (needs npm)
	$(BIN)/python -m benchmarks $(ARGS)

libraries: $(VENV)/.installed ## Check sixteen npm libraries against Node's output (needs npm)
	$(BIN)/python -m benchmarks.libraries $(ARGS)

playground: $(VENV)/.installed ## Build the playground, a static site, in build/playground (needs npm)
	$(BIN)/python -m playground.build $(ARGS)

clean: ## Remove the virtual environment and what the tools have cached
	rm -rf $(VENV) build dist .mypy_cache .pytest_cache .ruff_cache benchmarks/workloads/*/node_modules \
		playground/node_modules

$(VENV)/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Shapeling needs Python 3.11 or later: set PYTHON to one.")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	@touch $@

# Pinned, like the linters for Python.
$(VENV)/.linters: $(VENV)/.installed
	npm install --silent --no-package-lock --ignore-scripts --prefix $(VENV)/linters \
		eslint@9.39.5 @eslint/js@9.39.5 prettier@3.10.3
	@touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(INSTALL) '.[$*]'
	@touch $@
