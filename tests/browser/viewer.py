"""Reads and drives a replay in a page."""

# A box in squares, from the map's own corner.
BOX = """(node) => {
    const map = document.querySelector('.rp-map').getScreenCTM().inverse();
    const own = map.multiply(node.getScreenCTM()), { x, y, width, height } = node.getBBox();
    const ends = [[x, y], [x + width, y + height]]
        .map((at) => new DOMPoint(...at).matrixTransform(own));
    return ends.flatMap((end) => [Math.round(end.x), Math.round(end.y)]);
}"""
FILLED = """([kind, x, y]) => [...document.querySelectorAll(`.rp-map ${kind}`)]
    .some((node) => node.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))"""


class Viewer:
    def __init__(self, page):
        self.page = page

    def at(self, words):
        """Goes to the moment of the GM's first line that holds these words."""
        frames = self.page.evaluate("tacticsData.recording.frames")
        number = next(n for n, frame in enumerate(frames) if words in frame.get("text", ""))
        self.page.get_by_label("Time").fill(str(number))
        return self

    def as_known_to(self, name):
        self.page.select_option(".rp-viewpoint", label=name)
        return self

    def row(self, name):
        rows = self.page.locator(".rp-roster li", has=self.page.locator(f'b:text-is("{name}")'))
        return rows.locator("> span").text_content()

    def token(self, unit):
        return self.page.locator(f'.rp-map [data-unit="{unit}"]')

    def looks(self, unit):
        return self.token(unit).get_attribute("class").split()

    def box(self, unit):
        return self.token(unit).locator(".rp-body").evaluate(BOX)

    def fills(self, kind, x, y):
        return self.page.evaluate(FILLED, [kind, x, y])

    def count(self, kind):
        return self.page.locator(f".rp-map {kind}").count()

    def legend(self):
        return self.page.locator(".rp-legend li").evaluate_all(
            "(items) => items.map((item) => item.lastChild.textContent)"
        )
