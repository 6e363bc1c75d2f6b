# Every target first does whatever set-up is missing. `make PYTHON=python3.12 ...` picks the interpreter.
PYTHON ?= python3
BIN := .venv/bin
WINDOWS_TESTS := tests/test_any_system.py tests/engine/test_frame_painter.py tests/stage/test_fonts.py tests/encode/test_figure_encoding.py tests/preview/test_without_fork.py

.PHONY: video test test-all test-windows lint bench gallery manual references setup browser no-python

video: setup
	$(BIN)/python render.py trapped

test: lint browser
	$(BIN)/pytest -q -n auto

test-all: lint browser
	@sh scripts/system-packages.sh checkers
	@sh scripts/system-packages.sh firefox
	$(BIN)/pytest -q -n auto -m ""
	$(MAKE) test-windows

test-windows: setup
	@sh scripts/system-packages.sh wine
	$(BIN)/python scripts/wine.py -m pytest -q -m "" -p no:cacheprovider $(WINDOWS_TESTS)

lint: .venv/ready-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/ready-dev browser
	$(BIN)/python -m benchmarks

gallery: setup
	$(BIN)/python render.py build media/gallery/figures.toml
	$(BIN)/python render.py build examples/article/figures.toml

manual: setup
	$(BIN)/python scripts/reference.py
	$(BIN)/python render.py build docs/pictures/figures.toml

references: .venv/ready-dev
	RENEW_REFERENCES=1 $(BIN)/pytest -q tests/films/test_references.py

setup: .venv/ready

browser:
	@sh scripts/system-packages.sh browser

# An upgrade can take away the Python that .venv links to.
.venv/ready: pyproject.toml $(if $(realpath $(BIN)/python),,no-python)
	@sh scripts/system-packages.sh build $(PYTHON)
	test -x $(BIN)/python -a -x $(BIN)/pip || { rm -f $(BIN)/python* && $(PYTHON) -m venv .venv; }
	$(BIN)/python -m pip install --disable-pip-version-check --compile --editable .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/ready-dev: .venv/ready
	$(BIN)/python -m pip install --disable-pip-version-check --quiet --editable ".[dev]"
	@touch $@
