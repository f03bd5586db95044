"""How the page's battles are played: the command's options, then the page's own choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from tactics.editor.files.folder import Folder
from tactics.formats.building.encounter import check_playable
from tactics.formats.parsing.bundled import is_path
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.rules import RulesSource, read_rules
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import AgentSource
from tactics.formats.specs.settings import variants
from tactics.study.arguments import one_ruleset
from tactics.study.comparing.levels import levels_of_guards, levels_of_intruders


class Choices(Struct, frozen=True):
    """Each is empty for what the scenario and the command say."""

    rules: str = ""
    party: str = ""
    guards: str = ""


@dataclass(frozen=True)
class Played:
    """`options` are those with which `tactics.run` would make `scenario` of the file."""

    scenario: Scenario
    options: dict[str, Any]
    levels: dict[str, dict[str, bool]]  # by side: each, and whether it is as written


@dataclass
class Manner:
    rules: RulesSource | None = None
    agents: Mapping[str, AgentSource] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    choices: Choices = field(default_factory=Choices)

    def ruled(self, written: Scenario, folder: Folder) -> Scenario:
        """With no level of play, which needs a whole scenario."""
        if self.choices.rules:
            with folder.in_use():  # as if the file named it, so that it cannot be code
                rules = read_rules(self.choices.rules, Where(written.file) / "rules")
        else:
            rules = one_ruleset(self.rules, written)
        return variants(written, [rules], self.agents, self.settings)[0]

    def played(self, written: Scenario, folder: Folder) -> Played:
        scenario = self.ruled(written, folder)
        check_playable(scenario)
        sides = {"guards": levels_of_guards(scenario), "party": levels_of_intruders(scenario)}
        level = sides["guards"].get(self.choices.guards, {}) | sides["party"].get(
            self.choices.party, {}
        )
        named = self.choices.rules
        options = {
            "rules": str(folder.home / named) if is_path(named) else named or self.rules,
            "agents": self.agents,
            "settings": {**self.settings, **level},
        }
        levels = {
            side: {name: not own for name, own in each.items()} for side, each in sides.items()
        }
        return Played(variants(scenario, [scenario.rules], {}, level)[0], options, levels)
