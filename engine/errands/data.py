from engine.errands.repair import Repair

__all__ = ["Repair"]
