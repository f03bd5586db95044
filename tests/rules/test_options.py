"""What `tactics rules` says of where each option comes from."""

import pytest

import tactics

SHARED = (
    "opening_hide earshot footsteps still_noise hearing_gives speech_noise fight_noise "
    "quiet_kill_noise force_noise muffle smell_range sharing signs_noticed inattention_blinds "
    "wary_stay_alert sleep_penalty sleepers_hear sleepers_earshot doors_shared keys_relock "
    "keys_from_fallen retry_locks throw_range ring_costs_action bell_tells newcomers_last "
    "shouts_warn fresh_initiative crowded_shots hiders_hold_back reach_in_squares areas_hit_allies "
    "signal_range opening_casts familiars_ignored"
)
FOURTH = "free_interaction sleepers_prone coup_de_grace quick_spells"
STANDING = (
    "min_cover clear_view earlier_movement_counts retry_hide hide_in_melee surprise_lasts_round"
)
MISSES = dict.fromkeys(["rough_radius", "miss_ranged", "miss_melee", "miss_area"], "miss-chance")
READINGS = {
    "5e-2014": f"{STANDING} ties best_sense group_check",
    "action-tags": "darkvision_matters lapse_sticks ambush_advantage scan_through_walls "
    "interaction_utilizes throw_sneaks keen_scans surprise_lasts_round",
    "miss-chance": f"{FOURTH} rough_radius path_counts needs_sense hit_reveals "
    "darkness_as_invisible",
    "adventure-song": f"{FOURTH} targeting hide_action radius_penalty spot_dc search_needs_sight "
    "radius_through_walls one_roll roll_on_entering",
    "listen-spot": f"{STANDING} free_roll search_replaces obscurement_cancels keen_smell "
    "keen_advantage disadvantage_on_top must_be_heard obscurement_hampers miss_area",
    "5e-2024": "min_cover clear_view retry_hide best_sense passive_finds clear_view_finds",
}
BORROWED = {"miss-chance": {}, "listen-spot": {"sneak_speed": "5e-2014"}}
BORROWED["5e-2024"] = MISSES | dict.fromkeys(
    ["sneak_speed", "earlier_movement_counts", "fast_pace"], "5e-2014"
)


@pytest.mark.parametrize("name", READINGS)
def test_readings_have_rivals_and_borrowed_options_name_their_source(name):
    options = tactics.describe_rules(name)["options"]
    readings = {option["name"] for option in options if option["reading"] and option["rivals"]}
    assert readings == set(f"{SHARED} {READINGS[name]}".split())
    borrowed = {o["name"]: o["borrowed_from"] for o in options if o["borrowed_from"]}
    assert borrowed == BORROWED.get(name, MISSES)
