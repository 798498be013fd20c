"""The test suites that utils/check runs."""
