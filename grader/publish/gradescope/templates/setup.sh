#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022

# To try it elsewhere, DERIVELAB_ROOT stands for / and DERIVELAB_PYTHON names the interpreter.
home="${DERIVELAB_ROOT:-}/autograder"
venv="${DERIVELAB_ROOT:-}/opt/derivelab"
python="${DERIVELAB_PYTHON:-@PYTHON@}"

# Ubuntu 22.04 comes with Python 3.10, and its own 3.11 is only a release candidate.
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y software-properties-common gnupg
    add-apt-repository -y ppa:deadsnakes/ppa
    apt-get install -y @PYTHON@ @PYTHON@-venv
fi

# Outside /autograder, since students' code must read the libraries and nothing in there.
"$python" -m venv "$venv"
"$venv/bin/python" -m pip install --no-cache-dir --disable-pip-version-check -r "$home/source/requirements.txt"

bash "$home/source/run_autograder" prove
