# Every target does its own set-up. PYTHON must be 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALLER := PYTHONPATH=systemd python3 -B -m tiltmaze_systemd.install $(if $(filter-out 0,$(DRY_RUN)),--dry-run)

.PHONY: help play window test lint test-long test-levels test-motion test-bookworm test-arm test-vm test-card bench curve art pictures wiring case deb image install uninstall

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

play: .venv/has-base ## play in the terminal; ARGS="--display max7219" passes options
	@$(BIN)/tiltmaze play $(ARGS)

window: .venv/has-window ## play in a desktop window
	@$(BIN)/tiltmaze play --window $(ARGS)

deb: ## build the Debian package, tiltmaze_*.deb
	@debian/build.sh

image: deb ## BASE=raspios-lite.img.xz: turn that image into tiltmaze.img; uses sudo
	@$(if $(filter 0,$(shell id -u)),,sudo) card/make-image \
		"$$(printf %s "$$BASE" | sed "s|^~/|$$HOME/|")" tiltmaze_*.deb tiltmaze.img

install: ## on a Pi, with sudo: boot into the game; DRY_RUN=1 only tells
	@$(INSTALLER)

uninstall: ## undo the install
	@$(INSTALLER) --uninstall

# Containers often set this. Each process of a test would then compile everything anew.
test test-long test-bookworm: export PYTHONDONTWRITEBYTECODE =

test: .venv/has-test ## the quick tests
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/has-dev ## ruff, mypy and the import layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-long: .venv/has-test ## the slow tests: whole grids, the soak, real installs
	$(BIN)/pytest -q -n auto --dist worksteal -m long
	$(BIN)/pytest -q -n auto --dist worksteal -rP --show-capture=stdout tests/long

test-levels: .venv/has-test ## the autopilot earns every star on 2,100 levels
	LEVEL_SEEDS=15 $(BIN)/pytest -q -n auto tests/long/test_every_level.py -k every_star_can_be_had

test-motion: .venv/has-test ## CLIPS=folder: carry and play the game through recorded journeys
	$(if $(CLIPS),,$(error name a folder of recordings, as in CLIPS=~/motion))
	$(BIN)/pytest -q -n auto -rP tests/motion/test_clips.py

test-bookworm: .venv-bookworm/has-test ## on Debian 12: the quick tests that lean on its libraries
	.venv-bookworm/bin/pytest -q -n auto --dist worksteal \
		$(addprefix tests/,drivers export maze screen simulator)

test-arm: ## pinned codes and two games under ARMv6 Python
	tests/arm/python.sh armel -m tests.arm.check

test-vm: .venv/has-test ## the installer and the service under real systemd, in QEMU
	$(BIN)/pytest tests/vm/test_appliance.py -o addopts=--import-mode=importlib

test-card: .venv/has-test ## as root: make card images from ARM stand-ins, and boot them in QEMU
	$(BIN)/pytest tests/vm/test_card.py -o addopts=--import-mode=importlib -rP $(ARGS)

bench: .venv/has-dev ## measure beside the peers; ARGS="--only zero start" picks parts
	$(BIN)/python -m tests.bench.main $(ARGS)

curve: .venv/has-dev ## play the campaign as the simulated person, and plot it
	$(BIN)/python -m tests.bench.curve --plot docs/images/curve.png

art: .venv/has-base ## redraw the colour panel's sprite sheets from art/
	$(BIN)/python -m art

pictures: .venv/has-dev ## redraw the manual's screenshots, film and gallery
	$(BIN)/python -m docs.make_screens
	$(BIN)/python -m docs.make_gallery
	$(BIN)/python -m docs.make_worksheets
	$(BIN)/python -m wiring.case.pictures

wiring: .venv/has-dev ## rewrite the boards' pages, and redraw the diagrams with Graphviz
	$(BIN)/python -m docs.make_boards
	$(BIN)/wireviz -f s wiring/*.yml

case: .venv/has-test ## write the printable cases to build/case; ARGS="gap=0.5" changes a size
	@$(BIN)/python -m wiring.case $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tiltmaze needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.$(if $(filter-out base,$*),[$*])'
	@touch $@

.venv-bookworm/has-test: pyproject.toml tests/bookworm.txt
	/usr/bin/python3 -m venv --system-site-packages .venv-bookworm
	.venv-bookworm/bin/pip install --quiet --constraint tests/bookworm.txt --editable '.[test]'
	@touch $@
