"""A sheet in each system."""

from combat.rules.systems import SYSTEMS

SHEETS = {
    "vitality": {
        "stats": {"STR": 4, "FIN": 3, "PER": 4},
        "skills": {"Knife Fighting": 3, "Acrobatics": 1, "Shield": 2},
        "defence_skills": {
            "Acrobatics": {},
            "Shield": {"ways": ["block"], "against": ["bow", "light"]},
        },
        "weapons": [
            {"name": "Knife", "class": "light", "damage": 6, "skill": "Knife Fighting"},
            {
                "name": "Longbow",
                "class": "bow",
                "damage": 12,
                "requires": {"STR": 6},
                "ammunition": "Arrows",
            },
        ],
    },
    "simple": {
        "level": 2,
        "stats": {"Agility": 7, "Speed": 4, "Stamina": 12},
        "skills": {"Sword Attack": 5, "Sword Parry": 3},
        "weapons": [
            {
                "name": "Sword",
                "factor": 2,
                "type": "concussive",
                "attack_skill": "Sword Attack",
                "parry_skill": "Sword Parry",
                "riposte_skill": "Sword Riposte",
            }
        ],
        "armour": {"name": "Mail", "tech_level": 3, "concussive": 2},
    },
}


def sheet_for(system, name):
    return SYSTEMS[system].sheet.model_validate({"name": name, **SHEETS[system]})
