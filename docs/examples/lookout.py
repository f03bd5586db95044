from tactics.extend import ATTACK, LOCATED, SEARCH, SHOUT, Action, Agent, move


class Lookout(Agent):
    """Searches from its post until it locates an enemy; then shouts once, and gives chase."""

    def __init__(self):
        self.shouted = False

    def take_turn(self, view):
        foe = next((foe for foe in view.foes if foe.level >= LOCATED and not foe.out), None)
        if foe is None:
            view.attempt(Action(SEARCH))
            return
        if not self.shouted:
            self.shouted = view.attempt(Action(SHOUT))
        while view.my_turn() and not view.attempt(Action(ATTACK, foe.square, foe.index)):
            here = view.me.square
            way = view.toward(foe.square).way(here)
            if way >= 0:
                view.attempt(move([view.board.neighbour(here, way)]))
            if view.me.square == here:
                return
