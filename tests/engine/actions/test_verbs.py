from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.model import actions


def test_each_named_verb_is_its_place_in_the_list():
    named = [name for name in ACTION_NAMES if hasattr(actions, name.upper())]
    assert len(named) > 20 and len(set(ACTION_NAMES)) == len(ACTION_NAMES)
    assert [ACTION_NAMES[getattr(actions, name.upper())] for name in named] == named
