PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
TOOLS := .venv/.tools

# With the collections at hand, nbval also compares each cell with its stored output.
# Those come from Python 3.11: later ones are pinned to another SciPy, whose manual differs.
ARCHIVES := cbr-ilp-ir-son.zip 20news-19997.tar.gz reuters21578.tar.gz news-pt-br.zip
MISSING := $(shell for file in $(ARCHIVES); do test -f "$$TERMSIEVE_DATA/$$file" || echo $$file; done)
LATER := $(filter-out Python 3.11.%,$(shell $(PYTHON) --version))
NBVAL := $(if $(MISSING)$(LATER),--nbval-lax,--nbval)
PIN := $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate --quiet

.PHONY: run test lab lint bench publish requirements

run: $(READY)
	$(BIN)/termsieve reproduce --out output

test: $(TOOLS)
	TERMSIEVE_OFFLINE=1 TQDM_DISABLE=1 $(BIN)/pytest tests toolkit notebooks $(NBVAL) --nbval-current-env

lab: $(READY)
	$(BIN)/jupyter lab notebooks/01_standardize.ipynb

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(TOOLS)
	$(BIN)/python -m tests.benchmarks $(ONLY)

publish: $(READY)
	$(BIN)/python figures/publish.py

requirements:  # uv comes with the test tools
	$(PIN) -o requirements.txt
	$(PIN) --extra dev --constraint requirements.txt -o tests/requirements.txt

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "termsieve needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

$(TOOLS): $(READY) tests/requirements.txt
	$(BIN)/pip install --quiet -r tests/requirements.txt
	touch $@
