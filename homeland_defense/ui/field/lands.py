"""How each land is painted and planted."""

from typing import NamedTuple


class Colours(NamedTuple):
    """The ground shader has a uniform for each."""

    meadow: str
    sunny: str
    mottle: str
    verge: str  # where the forest begins
    undergrowth: str
    forest_floor: str
    gloom: str  # deep in the forest
    scree: str
    stone: str
    track: str  # trodden earth, at fords and bridges
    strand: str
    bank: str
    foam: str
    shoal: str  # a ford's bed
    shallows: str
    water: str
    deeps: str
    turf: str  # plots alternate between this and the next
    pale_turf: str
    seam: str
    haze: str


class Land(NamedTuple):
    colours: Colours
    trees: tuple[str, str]  # the common one, and the one that grows in groves
    bush: str
    rock: str
    shade: tuple[float, float, float]  # what is left of a tree's colour deep in the forest
    tuft: str
    petal: str
    woods: float = 1.0  # the share of the forest's places that have a tree
    reeds: float = 0.0  # the share of a shore that has them
    lilies: float = 0.0
    patches: float = 0.3  # how strongly the meadow is mottled
    haze: float = 0.0


LANDS = {
    "lowlands": Land(
        Colours(
            meadow="#9BB868", sunny="#B2C270", mottle="#93B266", verge="#86A862", undergrowth="#62905B",
            forest_floor="#3F6B54", gloom="#24494C", scree="#A3AB7C", stone="#8E9484", track="#C9B884",
            strand="#C2BF8C", bank="#7D7350", foam="#D8EBDD", shoal="#B5D2B8", shallows="#74B6B8",
            water="#57A0B0", deeps="#478BA3", turf="#BFD285", pale_turf="#CCDA90", seam="#628A4E", haze="#24494C",
        ),
        trees=("pine", "oak"), bush="bush", rock="rock", shade=(0.46, 0.54, 0.76), tuft="#5F8A50", petal="#F6EAD0",
        reeds=0.12,
    ),
    "fens": Land(
        Colours(
            meadow="#7F9C76", sunny="#98AC7C", mottle="#75806A", verge="#6A8A70", undergrowth="#52746A",
            forest_floor="#3C5C5C", gloom="#2A444E", scree="#8A967E", stone="#737E78", track="#A09874",
            strand="#6E7058", bank="#45483C", foam="#A9C4B6", shoal="#93AE98", shallows="#568E8E",
            water="#427A82", deeps="#346676", turf="#BBCB98", pale_turf="#CCD8A8", seam="#3F5846", haze="#B9CCCB",
        ),
        trees=("willow", "snag"), bush="reeds", rock="rock", shade=(0.42, 0.52, 0.68), tuft="#44644E", petal="#E4EEDC",
        woods=0.62, reeds=0.75, lilies=0.3, patches=0.75, haze=0.5,
    ),
    "highlands": Land(
        Colours(
            meadow="#A09C6C", sunny="#B5AA74", mottle="#DDE5E6", verge="#CBD5D6", undergrowth="#DCE6EE",
            forest_floor="#B9CBDC", gloom="#627C9C", scree="#B5B5A8", stone="#8E96A0", track="#A08E68",
            strand="#E4ECF0", bank="#6E7686", foam="#EAF6FA", shoal="#B4D0D4", shallows="#7CB4D0",
            water="#5A98C0", deeps="#457FAE", turf="#C9C08C", pale_turf="#D8CF9E", seam="#756E4E", haze="#566F92",
        ),
        trees=("fir", "larch"), bush="heather", rock="crag", shade=(0.47, 0.57, 0.72), tuft="#7D6C44", petal="#FFFFFF",
        woods=0.8, patches=0.8,
    ),
}  # fmt: skip
