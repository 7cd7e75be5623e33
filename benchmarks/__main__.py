"""`python -m benchmarks [NAME...]` prints the table in docs/speed.md."""

import compileall
import importlib
import sys
from pathlib import Path

from benchmarks.club import set_up_django

# An installed copy has bytecode, so compile it even where the environment would not.
compileall.compile_dir(Path(__file__).parents[1] / "rummitour", quiet=1)
set_up_django()
names = sys.argv[1:] or sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
print("| work | measured | against the baseline | target | met |\n|---|---|---|---|---|")
for name in names:
    for figure in importlib.import_module(f"benchmarks.bench_{name}").run():
        met = "yes" if figure.met else "**no**"
        cells = [figure.work, figure.measured, figure.against, figure.target, met]
        print(f"| {' | '.join(cells)} |", flush=True)
