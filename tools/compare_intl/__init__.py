"""Sets Intl beside Node's."""
