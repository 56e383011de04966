PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint scorecard benchmark defaults docs

run: .venv/product
	$(BIN)/childsim run $(ARGS)

test: .venv/tools
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	tools/typecheck

scorecard: .venv/tools
	$(BIN)/python -m tools.scorecard $(ARGS)

benchmark: .venv/tools
	$(BIN)/python -m tools.benchmark $(ARGS)

defaults: .venv/product
	$(BIN)/childsim fit --defaults --children 24 --out results/defaults --overwrite \
		--corpus "$${CHILDSIM_CORPORA:?is the folder of real corpora}/dense"
	cp results/defaults/fitted.toml environment/data/fitted.toml

docs: .venv/tools
	$(BIN)/python -m tools.parameters_page
	$(BIN)/python -m tools.findings_page
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.example_studies

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/product: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[tag]'
	touch $@

.venv/tools: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/product
