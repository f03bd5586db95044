from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.model import actions


def test_each_named_verb_is_its_place_in_the_list():
    named = {name: getattr(actions, name.upper(), None) for name in ACTION_NAMES}
    assert len(named) == len(ACTION_NAMES)
    for name in ACTION_NAMES[: actions.WAIT + 1]:
        assert named[name] == ACTION_NAMES.index(name)
