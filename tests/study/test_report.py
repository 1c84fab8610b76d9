import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from pytest import approx

from homeland_defense.research.study.report import report_on
from tests.study.made_up import TWELVE, people, person, rating, stored


def verdicts(ratings):
    (section,) = report_on(ratings)
    return [difference.verdict for difference in section.differences.values()]


def test_a_study_in_figures(run):
    stored(people())
    (section,) = run("ratings report --study Pilot --json").json["sections"]
    e, c = (section["opponents"][name] for name in ("memas-e", "memas-c"))
    assert (section["participants"], e["raiders_won"], c["raiders_won"]) == (12, 0.75, 0.25)
    routes = e["answers"]["routes"]
    assert (routes["count"], routes["distribution"]) == (12, [0, 0, 2, 6, 4])
    assert (routes["mean"], routes["variance"]) == (approx(50 / 12), approx((214 - 50**2 / 12) / 11))
    assert e["traits"]["variety"]["mean"] == approx(50 / 12 / 8)
    # Seven differences of size 1 rank 4, and one of them is negative. 8 of 2,048 signings are as one-sided.
    found = section["differences"]["routes"]
    assert (found["mean"], found["w"], found["effect_size"]) == (approx(14 / 12), 4, approx(58 / 66))
    assert (found["p"], found["p_corrected"]) == (approx(16 / 2048), approx(48 / 2048))
    assert section["published"][0]["ratings"]["memas-e"][0] == [4.20, 0.66]
    assert verdicts(people()) == ["MeMAS-E is rated higher", "No clear difference", "MeMAS-C is rated higher"]


def test_the_text_sets_ours_beside_the_papers(run):
    stored(people())
    text = " ".join(run("ratings report").out.split())
    assert "Routes MeMAS-E 12 4.17 0.52 3.71 to 4.62 4.20 (0.66)" in text
    assert "Raiders won 75% 25% Raiders won in Zeng et al. 2017 65% 40%" in text
    assert "4 0.008 0.023 +0.88 MeMAS-E is rated higher" in text


def test_a_difference_that_passes_only_uncorrected_is_no_verdict():
    (section,) = report_on(people([(4, 3)] * 6 + [(3, 3)] * 6))
    found = section.differences["routes"]
    assert (found.p, found.verdict) == (approx(2 / 64), "No clear difference")


def test_too_few_people_get_no_verdict_however_they_agree():
    assert set(verdicts(people([(5, 1)] * 9))) == {"Too few people: 9 of 10"}
    assert set(verdicts(people([(5, 1)] * 20, e_first=True))) == {"Too few people in one order"}


def test_a_liking_for_the_second_match_is_an_order_effect():
    (section,) = report_on(people([(3, 4), (4, 3)] * 8))
    order = section.order_effects["routes"]
    assert (order.e_first.mean, order.c_first.mean, order.second_gains) == (-1, 1, 1)
    assert (order.verdict, section.differences["routes"].verdict) == (
        "The second is favoured",
        "No clear difference",
    )


def test_uneven_orders_do_not_turn_an_order_effect_into_a_verdict():
    ratings = [rated for n in range(24) for rated in person(n, *((3, 4) if n < 3 else (4, 3)), e_first=n < 3)]
    assert verdicts(ratings)[0] == "Unclear: the order may explain it"


def test_nothing_unlike_is_pooled():
    ratings = [
        rating("open", routes=1),
        rating("escort", routes=2, mode="escort"),
        rating("mystery", routes=3, blind=True, guess="memas-e"),
        *person(0, 4, 1),
        *person(1, 5, 1, design="v2"),
        *person(2, 2, 1, study="other", mode="observer"),
    ]
    found = [
        (s.study, s.mode, s.blind, s.opponents["memas-e"].answers["routes"].mean) for s in report_on(ratings)
    ]
    assert found == [
        ("other", "observer", True, 2),
        ("pilot", "siege", True, 4),
        ("pilot", "siege", True, 5),
        (None, "siege", True, 3),
        (None, "escort", False, 2),
        (None, "siege", False, 1),
    ]


def test_the_report_cannot_tell_someone_halfway_whom_they_met():
    after_e, after_c = (
        report_on(
            [*people(), person(99, 5, 5, e_first=e_first, brain=f"{e_first}", comment="Hm")[not e_first]]
        )
        for e_first in (True, False)
    )
    assert after_e == after_c
    assert (after_e[0].participants, after_e[0].unfinished) == (len(TWELVE), 1)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_stands_alone_and_text_stays_text(run, tmp_path):
    comment = '<script>alert("&amp;")</script> {{ 7 * 7 }} $x^2$'
    stored(
        [*people(study="<b>pilot</b>", comment=comment), rating("alone", guess="memas-c", level="<iframe>")]
    )
    assert run("ratings report --out report.html --json").json["version"] == 1
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    page = Page(html)
    assert comment in page.texts and not page.tags & {"script", "iframe", "link"}
    assert not re.search(r"https?:|url\(|<b>pilot", html)
    plots = [base64.b64decode(link.removeprefix("data:image/svg+xml;base64,")) for link in page.links]
    panels = [
        len([g for g in ElementTree.fromstring(svg).iter() if g.get("id", "").startswith("axes_")])
        for svg in plots
    ]
    assert panels == [6, 3]


def test_a_page_replaces_only_an_earlier_page(run, tmp_path):
    (tmp_path / "thesis.html").write_text("<html>Mine</html>")
    assert "is not a report" in run("ratings report --out thesis.html").err
    assert (tmp_path / "thesis.html").read_text() == "<html>Mine</html>"
    assert [run("ratings report --out new.html").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("line", "words"), [("", "no ratings yet"), (" --study pilot", "no study called 'pilot'")]
)
def test_the_game_comes_with_no_ratings(run, line, words):
    outcome = run("ratings report" + line)
    assert words in outcome.out + outcome.err
