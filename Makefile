# Each target sets up .venv first, if need be. PYTHON must be 3.11 or later.
PYTHON ?= $(firstword $(shell for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done) python3)
BIN := .venv/bin
USE := .venv/.installed
STUDY := .venv/.installed-web
DEVELOP := .venv/.installed-dev
UNITS := --unit mle --unit map_estimate --unit ridge --unit bias_variance

.PHONY: demo study test check watch lint verify prove bench

demo: $(USE)
	@printf '\n$$ cat -n docs/examples/dropped_factor.md\n\n'
	@cat -n docs/examples/dropped_factor.md
	@printf '\n$$ grader grade docs/examples/dropped_factor.md --exercise derive_ridge_solution\n\n'
	@$(BIN)/grader grade docs/examples/dropped_factor.md --exercise derive_ridge_solution
	@for example in right partly_right broken; do \
		printf '\n$$ grader grade docs/examples/%s.py --unit map_estimate\n\n' $$example; \
		$(BIN)/grader grade docs/examples/$$example.py --unit map_estimate || exit 1; \
	done
	@printf '\nNow a synthetic class, on four units and their derivations.\n\n'
	@rm -rf build/demo
	@$(BIN)/python docs/examples/make_class.py build/demo/submissions
	@$(BIN)/grader grade-class build/demo/submissions --out build/demo/graded $(UNITS) --derivations

study: $(STUDY)
	@$(BIN)/grader study $(DIR)

test: $(DEVELOP)
	$(BIN)/python -m pytest -n auto --dist loadfile -rfEs

check watch: $(USE)
	@$(BIN)/grader $@ $(UNIT)

lint: $(DEVELOP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

verify: $(USE)
	@mkdir -p build
	$(BIN)/grader verify
	$(BIN)/python tests/benchmark/blind.py tests/benchmark/blind_answers > build/blind.tsv; \
		status=$$?; tail -n 1 build/blind.tsv; exit $$status
	for set in tests/benchmark/blind_faults/*/; do \
		$(BIN)/python tests/benchmark/blind_faults.py $$set > build/faults-$$(basename $$set).txt; \
		status=$$?; tail -n 4 build/faults-$$(basename $$set).txt; [ $$status = 0 ] || exit $$status; \
	done
	$(BIN)/python tests/benchmark/blind_derivations.py tests/benchmark/blind_derivations/*/

prove: $(USE)
	$(BIN)/grader verify --seeds 20 --mutate

bench: $(DEVELOP) .venv-peers/.installed
	$(BIN)/python tests/benchmark/run.py --peers .venv-peers

$(USE): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q grader
	@touch $@

$(STUDY): $(USE)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[web]'
	@touch $@

$(DEVELOP): $(USE)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

.venv-peers/.installed: tests/benchmark/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
