import math
import pickle
from itertools import combinations

import pleach
import pytest

MODEL = """
features
    Car
        alternative
            Petrol
            Electric
        optional
            Towbar
            Radio
            Wings
constraints
    Towbar => Petrol
    Wings => Petrol & Electric
    Radio | Wings
"""

TREE = """<opsa-mef>
<define-gate name="top"><or><event name="a"/><and><event name="b"/><event name="c"/></and></or></define-gate>
<define-basic-event name="a"><exponential><float value="0.001"/><system-mission-time/></exponential></define-basic-event>
<define-basic-event name="b"><float value="0.5"/></define-basic-event>
<define-basic-event name="c"><float value="0.4"/></define-basic-event>
</opsa-mef>"""


def test_findings_come_with_their_rules():
    car = pleach.open("car.uvl", content=MODEL)
    assert (list(car.core()), car.dead()) == (["Car", "Radio"], {"Wings": None})
    assert [rule.line for rule in car.false_optional(why=True)["Radio"].rules] == [4, 13, 14]
    reason = car.dead(why=True, assume={"Electric": True, "Radio": True})["Towbar"]
    assert reason.assumptions == {"Electric": True}
    assert list(pleach.open("queens:4").core(assume={"q[1]": 2}))[1] == ("q[2]", 4)


def test_a_sample_has_all_pairs_and_completes_the_given_rows():
    def pairs(rows):
        return {pair for row in rows for pair in combinations(row.items(), 2)}

    car = pleach.open("car.uvl", content=MODEL)
    cover = car.cover(start=[{"Electric": True}])
    assert pairs(cover.rows) == pairs(car.solutions()) and cover.rows[0]["Electric"]
    assert (cover.combinations, cover.covered_by_given) == (len(pairs(cover.rows)), 15)
    with pytest.raises(pleach.UsageError, match="row 1"):
        car.cover(start=[{"Wings": True}])


def test_a_diff_names_the_rule_that_is_new():
    old = pleach.open("old.uvl", content=MODEL)
    diff = old.diff(pleach.open("new.uvl", content=MODEL + "    !Towbar"))
    assert (diff.only_first.count, diff.only_second.example, diff.both.count) == (1, None, 2)
    assert str(diff.only_first.broken) == "new.uvl:15: !Towbar"


def test_a_fault_tree_has_its_cut_sets_and_importance():
    tree, a = pleach.open("tree.xml", content=TREE, mission_time=100), -math.expm1(-0.1)
    assert tree.probability() == pytest.approx(a + (1 - a) * 0.2)
    assert tree.importance()["b"].birnbaum == pytest.approx((1 - a) * 0.4)
    cut_sets = pickle.loads(pickle.dumps(tree.narrowed(minimal=True)))
    assert [chance for chance, _ in cut_sets.best(None)] == pytest.approx([0.2, a])
    assert tree.count(minimal=True, containing="c") == cut_sets.count(max_size=1) == 1
    assert cut_sets.count(min_probability=0.2) == 1
