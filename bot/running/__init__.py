"""The process, and the operator's commands."""
