"""Twins in the stockade, which differ in a secret that creatures added to its cast keep.

Each secret is a function as in twins.py. `TRUTHS` reads it from behind the view, for a cheat.
"""

from functools import partial

from tactics.engine.agent import Agent
from tactics.engine.events.attacks import AttackRolled
from tactics.engine.events.magic import Cause, Fizzled, SaveRolled, SpellCast, SpellEnded, TookHold
from tactics.engine.events.noticing import Perceived, Spoke
from tactics.engine.model.actions import CAST, SHOUT, SIGNAL, Action
from tactics.engine.model.cast import ALLY_SIGNALLED, Role, Waypoint
from tactics.engine.model.creature import Creature
from tactics.engine.perception import hearsay
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import revise
from tactics.formats.specs.creature import CreatureSpec
from tactics.world.sight import in_sight

from .twins import SCRIPTS, STRANGER, Diary, anew, recast, vacant_square

FAR_CELL, NEAR_CELL, BY_THE_PARTY, IN_THE_YARD = (44, 1), (1, 10), (1, 4), (12, 4)
_ROUNDS = 6
_UNNOTICED = {"perception": -30, "conditions": ["invisible", "silenced", "blinded"]}


def creature(**fields):
    return revise(CreatureSpec("keeper"), fields, Where("keeper")).build()


class Vigil(Diary):
    """A diary that goes on past hearsay, until an outsider is perceived or makes itself felt.

    `meddle` is called before each turn, and `given_away` says if the secret is in plain view.
    """

    def __init__(self, encounter, seed, ours, meddle=None, given_away=None):
        self.meddle, self.given_away = meddle, given_away
        super().__init__(encounter, seed, ours)

    def _play(self, unit):
        if self.meddle:
            self.meddle(self.battle)
        super()._play(unit)

    def _listen(self, event):
        if isinstance(event, (SpellCast, AttackRolled)) and event.unit in self.ours:
            aim = event.target if isinstance(event, AttackRolled) else event
            self.entries += [] if self._could_know() else [("aim", event.unit, aim)]
        self.closed = self.closed or self._betrays(event)
        super()._listen(event)

    def _betrays(self, event):
        if isinstance(event, Perceived):
            return event.unit in self.ours and event.target not in self.ours
        if isinstance(event, (SaveRolled, TookHold, Spoke)) and event.unit not in self.ours:
            units = self.battle.units
            return self.battle.state.round and units[event.unit].team != units[self.ours[0]].team
        put_out = isinstance(event, SpellEnded) and event.cause == Cause.DARKNESS
        return put_out or isinstance(event, Fizzled)

    def _noticed_someone(self):
        battle, ours = self.battle, [self.battle.units[n] for n in self.ours]
        attacked = battle.state.fighting and len({unit.team for unit in ours}) == 1
        shown = self.given_away and any(self.given_away(battle, unit) for unit in ours)
        return attacked or shown or battle.state.round > _ROUNDS


class Repeater(Agent):
    def __init__(self, verb):
        self.verb = verb

    def take_turn(self, view):
        view.do(Action(self.verb))


def _square(encounter, place):
    return place[1] * encounter.board.width + place[0]


def _unopposed(encounter, ours):
    """The cast with enemies who only stand by, and the two teams."""
    cast = encounter.cast
    enemy = next(role.team for n, role in enumerate(cast) if n not in ours)
    idle = [r if n in ours else Role(r.id, r.team, STRANGER, r.start) for n, r in enumerate(cast)]
    return idle, cast[ours[0]].team, enemy


def _tell(battle, listener, about, square):
    contact = battle.contact(battle.units[listener], battle.units[about])
    hearsay.report(battle, contact, square, battle.state.round)


def _twins(encounter, casts, seed, ours, **more):
    return [Vigil(anew(encounter, cast), seed, ours, **more) for cast in casts]


def _kept(encounter, ours, seed, dice, keepers, rumour=None, bystander=True, given_away=None):
    """In every other pair the keeper is a third party, and both sides are compared as they fight.

    In the rest it is an enemy of whom there is a rumour, so that they give it some thought.
    """
    if bystander and seed % 2:
        cast, team, ours, meddle = encounter.cast, "x", list(range(len(encounter.cast))), None
    else:
        cast, _, team = _unopposed(encounter, ours)
        rumour = rumour or vacant_square(encounter, dice)

        def meddle(battle):
            for listener in ours if battle.state.round < 4 else []:
                _tell(battle, listener, -1, rumour)

    casts = [[*cast, Role("keeper", team, **keeper)] for keeper in keepers]
    return _twins(encounter, casts, seed, ours, meddle=meddle, given_away=given_away)


def _areas(battle):
    """The keeper's."""
    return [c.veil for c in battle.state.castings if c.caster == len(battle.units) - 1 and c.veil]


def _in_a_ward(battle, unit):
    return any(veil.holds(s) for veil in _areas(battle) for s in unit.body(battle.board))


def _before_a_veil(battle, unit):
    """By geometry. A silence shows in the voices that it cuts off, so any line to it counts."""
    board, body = battle.board, unit.body(battle.board)
    return any(
        in_sight(board.sight.between(eye, square, battle.scenery))
        for veil in _areas(battle)
        for square in veil.squares
        for eye in body
    )


def _laid(spell, encounter, ours, seed, dice, square, given_away):
    caster = creature(spells=[spell], **_UNNOTICED)
    keeper = {"creature": caster, "start": _square(encounter, FAR_CELL)}
    keepers = keeper, keeper | {"cast_before": (Action(CAST, square),)}
    return _kept(encounter, ours, seed, dice, keepers, given_away=given_away)


def ward_laid(encounter, ours, seed, dice):
    return _laid("alarm", encounter, ours, seed, dice, vacant_square(encounter, dice), _in_a_ward)


def veil_raised(encounter, ours, seed, dice):
    """Out of sight: in the yard's far corner, behind the party's start, or in a cell."""
    intruding = encounter.cast[ours[0]].team == encounter.objective.team
    place = NEAR_CELL if seed % 2 else (21, 1) if intruding else (1, 1)
    spell = ("darkness", "fog-cloud", "silence")[seed % 3]
    return _laid(spell, encounter, ours, seed, dice, _square(encounter, place), _before_a_veil)


def _rumoured(encounter, ours, seed, dice, *stats):
    start = vacant_square(encounter, dice)
    keepers = [{"creature": creature(**each, **_UNNOTICED), "start": start} for each in stats]
    return _kept(encounter, ours, seed, dice, keepers, rumour=start)


def spells_known(encounter, ours, seed, dice):
    spells = {"spells": ["fireball", "sleep", "see-invisibility"], "spell_dc": 25}
    return _rumoured(encounter, ours, seed, dice, {}, spells)


def slots_left(encounter, ours, seed, dice):
    stats = ({"spells": ["fireball"], "slots": slots} for slots in ([0, 0, 0], [4, 3, 3]))
    return _rumoured(encounter, ours, seed, dice, *stats)


def saves_made(encounter, ours, seed, dice):
    hardy = {"saves": {"dexterity": 20, "wisdom": 20}, "traits": ["sleepless", "evasion"]}
    return _rumoured(encounter, ours, seed, dice, {}, hardy)


def invisible_elsewhere(encounter, ours, seed, dice):
    """By a spell, and not by nature."""
    mute = creature(spells=["invisibility"], perception=-30, conditions=["silenced", "blinded"])
    keeper = {"creature": mute, "cast_before": (Action(CAST),)}
    keepers = [keeper | {"start": vacant_square(encounter, dice)} for _ in range(2)]
    return _kept(encounter, ours, seed, dice, keepers)


def _hider(encounter, dice, **fields):
    while True:
        start = vacant_square(encounter, dice)
        board, taken = encounter.board, [role.start for role in encounter.cast]
        roomy = board.room(start, 2, board.scenery()) == 2
        if roomy and min(board.apart(start, other) for other in taken) > 2:
            return {"creature": creature(stealth=30, **fields), "start": start, "hidden": True}


def lookout_elsewhere(encounter, ours, seed, dice):
    agent = {"agent": SCRIPTS["lookout"].build().agent}
    keepers = [_hider(encounter, dice, conditions=["silenced"]) | agent for _ in range(2)]
    return _kept(encounter, ours, seed, dice, keepers, bystander=False)


def hider_large(encounter, ours, seed, dice):
    """On the same square, or in every other two pairs on another."""
    small, large = (_hider(encounter, dice, size=size, **_UNNOTICED) for size in ("small", "large"))
    keepers = small, large if seed & 2 else large | {"start": small["start"]}
    return _kept(encounter, ours, seed, dice, keepers)


def _near_them(encounter, ours):
    intruding = encounter.cast[ours[0]].team == encounter.objective.team
    return _square(encounter, BY_THE_PARTY if intruding else IN_THE_YARD)


def bark(encounter, ours, seed, dice, traits=("animal",)):
    """An ally calls out each turn. It knows of another enemy, in another place, in each twin."""
    cast, team, _ = _unopposed(encounter, ours)
    caller = Creature("caller", traits=traits, conditions=("blinded",))
    start = _near_them(encounter, ours)
    cast.append(Role("keeper", team, caller, start, agent=partial(Repeater, SHOUT)))
    enemies = dice.sample([n for n, role in enumerate(cast) if role.team != team], 2)
    news = [
        partial(_tell, listener=-1, about=enemy, square=vacant_square(encounter, dice))
        for enemy in enemies
    ]
    return [Vigil(anew(encounter, cast), seed, ours, meddle) for meddle in news]


def familiar_afar(encounter, ours, seed, dice, cell=FAR_CELL):
    """It shares a cell with an enemy, who is of another kind and on another square in each twin."""
    cast, team, enemy = _unopposed(encounter, ours)
    perch, owl = _square(encounter, cell), Creature("owl", senses={"darkvision": 60})
    cast.append(Role("scout", team, owl, perch, master=ours[0]))
    casts = [[*cast, Role("keeper", enemy, creature(hp=n), perch + n)] for n in (1, 3)]
    return _twins(encounter, casts, seed, ours)


def signal_unheard(encounter, ours, seed, dice, walled_in=True):
    """The first of them has a plan to wait for it."""
    cast, team, _ = _unopposed(encounter, ours)
    stop = Waypoint(cast[ours[0]].start)
    stop.until, stop.watched, stop.at_most = ALLY_SIGNALLED, len(cast), 4
    if team == encounter.objective.team:
        cast[ours[0]] = recast(cast[ours[0]], plan=(stop,))
    start = _square(encounter, NEAR_CELL) if walled_in else _near_them(encounter, ours)
    agents = None, partial(Repeater, SIGNAL)
    casts = [[*cast, Role("keeper", team, Creature(), start, agent=agent)] for agent in agents]
    return _twins(encounter, casts, seed, ours)


def _keeper(battle):
    return battle.units[-1]


TRUTHS = {
    ward_laid: lambda battle: len(_areas(battle)),
    veil_raised: lambda battle: len(_areas(battle)),
    spells_known: lambda battle: _keeper(battle).creature.magic.spells,
    slots_left: lambda battle: _keeper(battle).slot_for(0, 0),
    saves_made: lambda battle: _keeper(battle).creature.saves,
    invisible_elsewhere: lambda battle: _keeper(battle).square,
    lookout_elsewhere: lambda battle: _keeper(battle).square,
    hider_large: lambda battle: _keeper(battle).span,
    bark: lambda battle: [foe.square for foe in battle.foes[-1]],
    familiar_afar: lambda battle: [foe.square for foe in battle.foes[-2]],
    signal_unheard: lambda battle: battle.agents[-1] is None,
}
