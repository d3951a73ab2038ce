# Each target installs what it needs into .venv, and again only when the dependencies change.
# Pass options with ARGS, as in: make demo ARGS="--game hobbiton"
# In `make soak`, ARGS goes to the kill run and MONKEY_ARGS to the monkey run.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DEPENDENCIES := pyproject.toml constraints.txt
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: help run demo test lint messages language soak bench wheel-check

help:
	@echo "make demo         play in a browser, with no token"
	@echo "make run          run on Discord, with the token from .env"
	@echo "make test         run the tests"
	@echo "make lint         check style, types and imports"
	@echo "make messages     renew the template of the text for players, and each language"
	@echo "make language     start a translation, as in: make language CODE=it"
	@echo "make bench        load the bot with a thousand tables (about half an hour)"
	@echo "make soak         kill the bot 200 times during play, then use it at random"
	@echo "make wheel-check  install the package elsewhere and play there"

run: $(VENV)/.has-bot
	@$(BIN)/hobbit-bot run

demo: $(VENV)/.has-demo
	@$(BIN)/hobbit-bot demo $(ARGS)

test: $(VENV)/.has-dev
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: $(VENV)/.has-dev
	$(BIN)/python -m scripts.messages

language: $(VENV)/.has-dev
	$(BIN)/python -m scripts.translations new $(CODE)

bench: $(VENV)/.has-dev
	$(BIN)/python -m benchmarks.load $(ARGS)

soak: $(VENV)/.has-dev
	$(BIN)/python -m benchmarks.kills $(ARGS)
	$(BIN)/python -m benchmarks.monkey $(MONKEY_ARGS)

wheel-check:
	.ci/check-install $(PYTHON)

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed; name one, as in: make PYTHON=python3.12 demo")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.has-bot: $(DEPENDENCIES) $(VENV)/.created
	$(INSTALL) -e .
	@touch $@

$(VENV)/.has-demo: $(DEPENDENCIES) $(VENV)/.created
	$(INSTALL) -e ".[demo]"
	@touch $(VENV)/.has-bot $@

$(VENV)/.has-dev: $(DEPENDENCIES) $(VENV)/.created
	$(INSTALL) -e ".[dev]"
	@touch $(VENV)/.has-bot $(VENV)/.has-demo $@
