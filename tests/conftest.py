import gc
import os
from pathlib import Path

# As the command sets them.
os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1"))
gc.set_threshold(100_000)
os.environ.setdefault("DERIVELAB_CACHE", str(Path(__file__).parents[1] / ".pytest_cache" / "derivelab"))
# The tests start Python hundreds of times, and it would compile the same files each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
