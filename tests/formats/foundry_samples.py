"""Small scenes and actors, as Foundry exports them. A square is 100 pixels."""


def wall(x0, y0, x1, y1, **more):
    plain = {"move": 20, "sight": 20, "light": 20, "sound": 20, "door": 0, "ds": 0}
    return {"c": [round(100 * n) for n in (x0, y0, x1, y1)]} | plain | more


def light(x, y, bright, dim, **more):
    return {"x": 100 * x, "y": 100 * y, "config": {"bright": bright, "dim": dim}} | more


def box(x, y, width, height, **more):
    sides = {"x": 100 * x, "y": 100 * y, "width": 100 * width, "height": 100 * height}
    return {"type": "rectangle"} | sides | more


def region(shapes, kind, system=None, **more):
    return {"shapes": shapes, "behaviors": [{"type": kind, "system": system or {}}]} | more


def token(name, x, y, disposition, **more):
    return {"name": name, "x": 100 * x, "y": 100 * y, "disposition": disposition} | more


def scene(**more):
    """8 by 5 squares in daylight."""
    return {
        **{"name": "Mill", "width": 800, "height": 500, "padding": 0},
        "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
        "environment": {"darknessLevel": 0, "globalLight": {"enabled": True}},
        "walls": [],
    } | more


def level(name, bottom):
    heights = {"bottom": bottom, "top": bottom + 10}
    picture = {"src": f"worlds/mill/{name}%20floor.png"}
    return {"_id": name.lower(), "name": name, "elevation": heights, "background": picture}


def mill(**more):
    """Version 14. The hall is divided at x = 2 and the loft at x = 4, with stairs on [6, 1]."""
    both = {"levels": ["hall", "loft"]}
    return (
        scene(
            levels=[level("Loft", 10), level("Hall", 0), level("Cellar", -10)],
            initialLevel="hall",
            walls=[
                wall(2, 0, 2, 2, levels=["hall"]),
                wall(2, 2, 2, 3, levels=["hall"], door=1),
                wall(2, 3, 2, 5, levels=["hall"]),
                wall(4, -3, 4, 9, levels=["loft"]),
                wall(-9, 4, 30, 4, levels=[]),
            ],
            lights=[light(5.5, 2.5, 10, 20, levels=["loft"])],
            regions=[region([box(6, 1, 1, 1)], "changeLevel", **both)],
            _stats={"coreVersion": "14.360"},
        )
        | more
    )


def heights(bottom, top):
    return {"flags": {"wall-height": {"bottom": bottom, "top": top}}}


def tower(**more):
    """The mill's hall and loft, as the Levels module has them."""
    stair = {"levels": {"drawingMode": 2, "rangeTop": 9}}
    return (
        scene(
            flags={"levels": {"sceneLevels": [["10", "19", "Loft"], [0, 9, "Hall"], [0, 4, ""]]}},
            walls=[wall(2, 0, 2, 5, **heights(None, 9)), wall(4, 0, 4, 5, **heights("10", "19"))],
            lights=[light(5.5, 2.5, 10, 20, elevation=10, flags={"levels": {"rangeTop": 19}})],
            drawings=[
                {"x": 600, "y": 100, "shape": {"width": 100, "height": 100}, "elevation": 0}
                | {"flags": stair}
            ],
        )
        | more
    )


def item(name, kind, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, mode, value, **more):
    return {"transfer": True, "changes": [{"key": key, "mode": mode, "value": value}]} | more


def weapon(name, kind, dice, properties=(), **more):
    use = {"type": "attack", "activation": {"type": "action"}, "damage": {"includeBase": True}}
    base = dict(zip(("number", "denomination"), map(int, dice.split("d")), strict=True))
    system = {"type": {"value": kind}, "damage": {"base": base}, "activities": {"a": use}}
    return item(name, "weapon", properties=list(properties), equipped=True, **system | more)


def armour(name, kind, value, dexterity=None, **more):
    system = {"type": {"value": kind}, "armor": {"value": value, "dex": dexterity}}
    return item(name, "equipment", **system | {"equipped": True} | more)


def trade(name, levels, die, first=False, **more):
    rolls = {str(n): "max" if first and n == 1 else "avg" for n in range(1, levels + 1)}
    steps = [{"type": "HitPoints", "value": rolls}]
    return item(name, "class", levels=levels, hd={"denomination": die}, advancement=steps, **more)


def spell(name, level, **more):
    return item(name, "spell", **{"level": level, "method": "spell", "prepared": 1} | more)


def actor(*items, kind="character", name="Burglar", **changes):
    """Str 8, Dex 18, Con 14, Int 16, Wis 12 and Cha 10, with expertise in Stealth."""
    scores = dict(
        zip(("str", "dex", "con", "int", "wis", "cha"), (8, 18, 14, 16, 12, 10), strict=True)
    )
    system = {
        "abilities": {k: {"value": v, "proficient": int(k == "dex")} for k, v in scores.items()},
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 3, "max": None}},
        "skills": {"ste": {"value": 2, "ability": "dex"}, "prc": {"value": 1, "ability": "wis"}},
        "tools": {"thief": {"value": 1, "ability": "int"}},
        "traits": {"size": "sm", "weaponProf": {"value": ["sim"]}},
    }
    for key, value in changes.items():
        system[key] = system.get(key, {}) | value
    stamp = {"systemId": "dnd5e", "systemVersion": "5.2.0"}
    return {"name": name, "type": kind, "system": system, "items": list(items), "_stats": stamp}


BURGLAR = actor(
    trade("Rogue", 3, "d8", first=True),
    trade("Wizard", 3, "d6", spellcasting={"progression": "full", "ability": "int"}),
    item("Gnome", "race", movement={"walk": 25}, senses={"ranges": {"darkvision": 60}}),
    item("Sneak Attack", "feat"),
    item("Cunning Action", "feat"),
    item("Steady Aim", "feat", description={"value": "<p>You can cast sleep in your dreams.</p>"}),
    armour("Studded Leather", "light", 12),
    item(
        "Ring of Protection",
        "equipment",
        [effect("system.attributes.ac.bonus", 2, "+1")],
        **{"equipped": True, "attunement": "required", "attuned": True},
    ),
    weapon("Dagger", "simpleM", "1d4", ["fin", "thr"], range={"value": 20, "long": 60}, quantity=2),
    weapon(
        "Longbow", "martialR", "1d8", ["mgc"], range={"value": 150, "long": 600}, magicalBonus=1
    ),
    spell("Invisibility", 2),
    spell("Sleep", 1, prepared=0),
    spell("Shield", 1),
)
