"""The tests that page_test.py runs: every public function of a module that takes a Site."""
