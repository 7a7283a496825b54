from combat.rules.simple import SIMPLE
from combat.rules.system import System
from combat.rules.vitality import VITALITY

SYSTEMS: dict[str, System] = {system.key: system for system in (VITALITY, SIMPLE)}
