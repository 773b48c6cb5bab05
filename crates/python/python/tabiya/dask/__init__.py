"""Review and tables on a Dask cluster. Install it as `tabiya[dask]`.

Every worker needs this package, and must see the files under the same paths as the caller.
"""

try:
    import distributed  # noqa: F401
except ImportError as error:
    raise ImportError("tabiya.dask needs Dask: install tabiya[dask]") from error

from ._frames import games, moves
from ._review import review

__all__ = ["games", "moves", "review"]
