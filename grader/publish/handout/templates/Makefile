# Each target runs the grader's command of that name, and sets up .venv first if need be.
# Choose a unit or an exercise like this: make check ON=name
ON ?= $(UNIT)

NEW_ENOUGH = -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)

.PHONY: study check watch hint list debug reset plot pack

check watch hint list debug reset plot pack: .venv/ready
	@.venv/bin/python -m grader $@ $(ON)

study: .venv/ready-to-study
	@.venv/bin/python -m grader study

.venv/ready-to-study: .venv/ready requirements-study.txt
	@echo "Installing the study page's libraries. This happens once, and needs the network." >&2
	@.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements-study.txt
	@touch $@

.venv/ready: requirements.txt
	@test -n "$(PYTHON)" || { echo "This needs Python 3.11 or later, and none was found." >&2; exit 2; }
	@echo "Setting up .venv. This happens once, and needs the network." >&2
	@"$(PYTHON)" -m venv --clear .venv
	@.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@
