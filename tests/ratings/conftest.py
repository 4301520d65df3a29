from tests.records.conftest import running_site, site

__all__ = ["running_site", "site"]
