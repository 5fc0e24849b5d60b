import pytest

pytest.register_assert_rewrite(
    *(f"tests.properties.{name}" for name in ("attacks", "buttons", "evening", "invariants", "what_if"))
)
