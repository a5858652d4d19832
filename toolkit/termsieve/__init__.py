"""From a pile of documents to a small vocabulary that you can defend, and its matrix."""

import lazy_loader

# The public names are listed in __init__.pyi and load on first use, so the import is instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
