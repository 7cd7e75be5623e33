#!/bin/sh
cd "$(dirname "$0")/.." || exit
python3 run.py || { echo "Press Enter to close."; read -r _; }
