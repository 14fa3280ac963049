"""Translation models: finding, loading and running them."""
