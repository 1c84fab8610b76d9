"""Made-up answers. No person gave any of them."""

from homeland_defense.storage.database import insert, writing
from homeland_defense.storage.ratings import RatedMatch

# Routes: each person's answers for MeMAS-E and for MeMAS-C. Alternate people met MeMAS-E first.
TWELVE = [(5, 3), (4, 3), (4, 3), (5, 2), (3, 4), (4, 4), (5, 4), (4, 2), (4, 3), (5, 3), (3, 2), (4, 3)]


def rating(id, **fields):
    usual = {"played_at": "2026-03-25T14:05:00Z", "mode": "siege", "blind": False, "opponent": "memas-e"}
    return RatedMatch(id=id, **usual | {"level": "meadow", "seed": 123456} | fields)


def person(number, of_e, of_c, e_first=None, study="pilot", **fields):
    """Their intelligence ratings are level, and their human-like ones are their routes ones the other way round."""
    e_first = number % 2 == 0 if e_first is None else e_first
    code = f"BCD-{number:03}"
    shared = {
        "study": study,
        "design": "v1",
        "participant": code,
        "blind": True,
        "experience": "casual",
    } | fields
    of = {
        "memas-e": {"position": 2 - e_first, "routes": of_e, "human": of_c, "raiders_won": number % 4 > 0},
        "memas-c": {"position": 1 + e_first, "routes": of_c, "human": of_e, "raiders_won": number % 4 == 0},
    }
    return [
        rating(
            f"{study}-{number}-{name}",
            opponent=name,
            intelligence=3,
            variety=of[name]["routes"] / 8,
            **of[name] | shared,
        )
        for name in of
    ]


def people(answers=TWELVE, **fields):
    return [rated for number, pair in enumerate(answers) for rated in person(number, *pair, **fields)]


def stored(ratings):
    with writing() as database:
        for rated in ratings:
            insert(database, "ratings", rated.row())
    return ratings


def varied():
    """A little of everything that a file can hold."""
    return [
        *person(0, 5, 3, comment='Sly, "very" sly; señor\nand a second line'),
        *person(1, 4, 2, success=0.5312, blunders=0.25, dithering=0.0),
        rating("mystery", blind=True, guess="memas-c", routes=2, played_at="2026-04-02T09:30:00Z"),
        rating("open", mode="escort", opponent="solo", brain="mine", human=1, comment="=1+1", seed=7),
    ]
