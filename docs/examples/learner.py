from tactics.rl import ACTIONS, FIELDS, env, split

STEPS = {
    (0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west",
    (1, -1): "north-east", (1, 1): "south-east", (-1, 1): "south-west", (-1, -1): "north-west",
}  # fmt: skip


def policy(observation):
    """Run to the loot, then to the exit. Your network goes here."""
    loot, way_out = split(observation["observation"])["goals"][:2]
    goal = dict(zip(FIELDS["goals"], loot if loot[0] else way_out, strict=False))
    way = STEPS.get((goal["step_east"], goal["step_south"]), "here")
    legal = {ACTIONS[number]: number for number in observation["action_mask"].nonzero()[0]}
    wishes = [f"take {way}", f"open {way}", f"step {way}", "dash", "end turn"]
    if not loot[0]:
        wishes.insert(0, "leave")
    return next(legal[wish] for wish in wishes if wish in legal)


game = env("manor", learners="rogue", rules="5e-2014", agents={"guards": "sentry"})
outcomes = []
for battle in range(5):
    game.reset(seed=1, options={"battle": battle})
    for _agent in game.agent_iter():
        observation, reward, terminated, truncated, info = game.last()
        if terminated:
            outcomes.append((info["outcome"], reward))
        game.step(None if terminated or truncated else policy(observation))
print(outcomes)
