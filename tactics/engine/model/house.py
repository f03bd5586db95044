"""The rules of the house, which no stealth rule speaks of: noise, sleep, locks and bells."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.model.options import Options


@final
class House:
    """Distances are in feet of walking."""

    def __init__(self, options: Options) -> None:
        earshot = options.number(
            "earshot", 30, "Feet within which a hider can be heard", rivals=(15, 60)
        )
        self.earshot: Final = earshot
        self.footsteps: Final = options.number(
            "footsteps",
            max(60, earshot),
            "Feet within which one who is not hiding is heard, after moving, fighting or speaking",
            rivals=(30, 120),
        )
        self.still_noise: Final = options.number(
            "still_noise",
            earshot,
            "The same for one who has done none of those. It follows earshot unless it is set",
            rivals=(60,),
        )
        hearing = options.choice(
            "hearing_gives",
            "located",
            "What is learnt by hearing or smelling one who is not hiding",
            ("located", "rough"),
            rivals=("rough",),
        )
        self.hearing_locates: Final = hearing == "located"
        self.speech: Final = options.number(
            "speech_noise", 60, "Feet within which speech or a pebble is heard", rivals=(30,)
        )
        self.din: Final = options.number(
            "fight_noise", 120, "Feet within which a shout or a fight is heard", rivals=(240,)
        )
        self.quiet_kill: Final = options.number(
            "quiet_kill_noise",
            30,
            "The same for an attack from hiding that drops its target",
            rivals=(120,),
        )
        self.force_noise: Final = options.number(
            "force_noise", 60, "Feet within which forcing a door is heard", rivals=(30, 120)
        )
        self.muffle: Final = options.number(
            "muffle", 20, "Feet that a closed door or a window adds for sound", rivals=(10, 40)
        )
        self.smell_range: Final[i64] = options.number(
            "smell_range", 30, "Feet within which keen smell works", rivals=(15, 60)
        )

        sharing = options.choice(
            "sharing",
            "voice",
            "Who learns what a creature perceives: allies it calls to, or all at once",
            ("voice", "team"),
            rivals=("team",),
        )
        self.team_sharing: Final = sharing == "team"
        self.signs_noticed: Final = options.reading(
            "signs_noticed",
            True,
            "A moved door, a changed lamp, a body or missing loot makes a guard suspicious",
        )
        self.inattention_blinds: Final = options.reading(
            "inattention_blinds",
            True,
            "A creature that is not looking misses even one who is not hiding, until it is heard",
        )
        self.wary_stay_alert: Final = options.reading(
            "wary_stay_alert", True, "One who has been warned is never distracted by chance"
        )
        self.sleep_penalty: Final = options.number(
            "sleep_penalty", 5, "A sleeper's penalty to Perception", rivals=(10,)
        )
        self.sleepers_hear: Final = options.reading(
            "sleepers_hear", True, "A sleeper can hear and smell, and so be woken by either"
        )
        self.sleepers_earshot: Final = options.reading(
            "sleepers_earshot", True, "A sleeper hears one who is not hiding only within earshot"
        )

        self.doors_shared: Final = options.reading(
            "doors_shared", True, "A lock or a secret door that one finds is known to its team"
        )
        self.keys_relock: Final = options.reading(
            "keys_relock", False, "A door opened with a key is locked again when it is closed"
        )
        self.keys_from_fallen: Final = options.reading(
            "keys_from_fallen", True, "The keys of the fallen within reach are taken, for free"
        )
        self.retry_locks: Final = options.reading(
            "retry_locks", True, "One who fails to pick a lock may try again"
        )
        self.throw_range: Final = options.number(
            "throw_range", 30, "Feet that a pebble can be thrown; 0 for no pebbles", rivals=(0,)
        )

        self.signal_range: Final = options.number(
            "signal_range",
            120,
            "Feet within which allies hear a signal, which means nothing to enemies",
            rivals=(60,),
        )
        self.opening_casts: Final = options.reading(
            "opening_casts",
            True,
            "Lasting spells may be cast before the first turn, out of earshot",
        )
        self.familiars_ignored: Final = options.reading(
            "familiars_ignored", True, "Enemies take a familiar for a stray animal, and ignore it"
        )
        self.ring_costs_action: Final = options.reading(
            "ring_costs_action", True, "Ringing a bell takes an action, and not what a door takes"
        )
        self.bell_tells: Final = options.reading(
            "bell_tells", True, "A bell tells the ringer's side what the ringer knows"
        )
        self.newcomers_last: Final = options.reading(
            "newcomers_last", True, "Reinforcements act last in the order, and not first"
        )


def _declared() -> tuple[str, ...]:
    options = Options()
    House(options)
    return tuple(options.declared)


HOUSE_OPTIONS: Final = _declared()
