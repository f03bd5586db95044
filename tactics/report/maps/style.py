"""The colours and strokes of a drawn map. Whatever differs in colour differs in shape too."""

# Each has a value for the light theme, and one for the dark.
COLOURS = {
    "page": ("#ffffff", "#14171c"),
    "ink": ("#1f2630", "#e8ebf0"),
    "faint": ("#5f6977", "#9aa4b2"),
    "floor": ("#fbf6e9", "#6f7480"),
    "grid": ("#d9d1bd", "#5f646f"),
    "rock": ("#eceef1", "#1b1f26"),
    "wall": ("#2d3440", "#c3c9d4"),
    "shade": ("#27345c", "#05070f"),
    "water": ("#a9d3ee", "#39719b"),
    "ripple": ("#3f88b8", "#a9d3ee"),
    "foliage": ("#c3dfb4", "#44694d"),
    "leaf": ("#4c8a55", "#9ccb93"),
    "fog": ("#d9d5e6", "#8f8aa5"),
    "stone": ("#7b818c", "#d5d8de"),
    "crate": ("#b58a52", "#c69c66"),
    "glass": ("#56b4e9", "#56b4e9"),
    "door": ("#9a5415", "#e0964a"),
    "secret": ("#a8487f", "#e79ac6"),
    "flame": ("#f5b400", "#ffc933"),
    "exit": ("#007d5b", "#2fc79c"),
    "climb": ("#e8c27a", "#7a4a12"),
    "magic": ("#6b2fc4", "#d9bcff"),
}

# Of the overlays: what a creature senses, and the chance of hiding.
BANDS = {
    "clear": "#ee7f45",
    "partly": "#fbd98a",
    "earshot": "#5fa8dc",
    "audible": "#cde4f4",
    "never": "#e2683c",
    "poor": "#f6ab6c",
    "fair": "#fde3a0",
    "good": "#bfe0f0",
    "great": "#6aaed8",
    "certain": "#2f7fb8",
}

MAP_RULES = """\
.m-rock{fill:var(--map-rock)}
.m-floor{fill:var(--map-floor)}
.m-grid{fill:none;stroke:var(--map-grid);stroke-width:.03}
.m-water{fill:var(--map-water)}
.m-foliage{fill:var(--map-foliage)}
.m-fog{fill:var(--map-fog)}
.m-ripple{fill:none;stroke:var(--map-ripple);stroke-width:.06;stroke-dasharray:.5 .5}
.m-leaf{fill:none;stroke:var(--map-leaf);stroke-width:.26;stroke-dasharray:.01 .99;\
stroke-linecap:round}
.m-mist{fill:none;stroke:var(--map-stone);stroke-width:.04}
.m-rubble{fill:none;stroke:var(--map-stone);stroke-width:.13;stroke-dasharray:.13 .37}
.m-dim{fill:var(--map-shade);fill-opacity:.2}
.m-dark{fill:var(--map-shade);fill-opacity:.44}
.m-crate{fill:none;stroke:var(--map-crate);stroke-width:.76;stroke-dasharray:.76 .24}
.m-statue{fill:none;stroke:var(--map-wall);stroke-width:.8;stroke-dasharray:.01 .99;\
stroke-linecap:round}
.m-plinth{fill:none;stroke:var(--map-stone);stroke-width:.56;stroke-dasharray:.01 .99;\
stroke-linecap:round}
.m-wall{fill:var(--map-wall)}
.m-halo{fill:none;stroke:var(--map-page);stroke-width:.26;stroke-linecap:round}
.m-thin{fill:none;stroke:var(--map-wall);stroke-width:.16;stroke-linecap:round}
.m-curtain{fill:none;stroke:var(--map-wall);stroke-width:.12;stroke-dasharray:.2 .14}
.m-limited{fill:none;stroke:var(--map-wall);stroke-width:.16;stroke-dasharray:.01 .24;\
stroke-linecap:round}
.m-window{fill:none;stroke:var(--map-glass);stroke-width:.6;stroke-dasharray:.6 .4}
.m-pane{fill:none;stroke:var(--map-glass);stroke-width:.16}
.m-door{fill:none;stroke:var(--map-door);stroke-width:.4}
.m-secret{stroke:var(--map-secret)}
.m-open{stroke-dasharray:.16 .68}
.m-badge{fill:var(--map-page);stroke:var(--map-ink);stroke-width:.04}
.m-sign{fill:none;stroke:var(--map-ink);stroke-width:.07;stroke-linecap:round;\
stroke-linejoin:round}
.m-lock{fill:var(--map-ink)}
.m-zone{fill:none;stroke:var(--map-secret);stroke-width:.07;stroke-dasharray:.17 .16}
.m-exit{fill:var(--map-exit)}
.m-arrow{fill:none;stroke:var(--map-page);stroke-width:.12;stroke-linecap:round;\
stroke-linejoin:round}
.m-gold{fill:var(--map-flame);stroke:#1f2630;stroke-width:.05;stroke-linejoin:round}
.m-out{fill:var(--map-stone)}
.m-rungs{fill:none;stroke:var(--map-climb);stroke-width:.07}
.m-ties{fill:none;stroke:var(--map-door);stroke-width:.44;stroke-dasharray:.08 .253;\
stroke-dashoffset:-.127}
.m-sky{fill:none;stroke:var(--map-climb);stroke-width:.09;stroke-linecap:round;\
stroke-linejoin:round}
.m-skyline{fill:none;stroke:var(--map-glass);stroke-width:.34;stroke-dasharray:.01 .49;\
stroke-dashoffset:-.25;stroke-linecap:round}
.m-fall{fill:var(--map-ink);stroke:var(--map-ink);stroke-width:.07;stroke-linejoin:round}
.m-foot{fill:var(--map-page)}
.m-note{fill:var(--map-ink);font-size:20px;font-weight:bold;text-anchor:middle;\
dominant-baseline:central}
.m-chain{fill:none;stroke:var(--map-door);stroke-width:.13;stroke-dasharray:.12 .213;\
stroke-linecap:round}
.m-veil{stroke:var(--map-magic);stroke-width:.1;stroke-linejoin:round;fill-rule:evenodd}
.m-veil-fog{fill:#cbbfe8;fill-opacity:.7}
.m-veil-darkness{fill:#0b0616;fill-opacity:.74}
.m-veil-silence{fill:#56b4e9;fill-opacity:.24;stroke-dasharray:.6 .4}
.m-veil-ward{fill:var(--map-magic);fill-opacity:.14;stroke-dasharray:.01 .24;stroke-width:.16;\
stroke-linecap:round}
.m-untinted .m-veil{fill:none}
"""


def _variables(theme: int) -> str:
    return ";".join(f"--map-{name}:{values[theme]}" for name, values in COLOURS.items())


MAP_CSS = f":root{{{_variables(0)}}}\n:root[data-theme=dark]{{{_variables(1)}}}\n{MAP_RULES}"
