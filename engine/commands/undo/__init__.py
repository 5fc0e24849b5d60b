"""/undo, /redo and /history."""
