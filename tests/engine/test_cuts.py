from rummitour.engine.cuts import Decision, Tie, cut, passed_over

RANKS = {1: 1, 2: 2, 3: 3, 4: 3, 5: 3, 6: 6}
LEVEL = frozenset({3, 4, 5})


def test_a_tie_inside_the_cut_needs_no_decision():
    assert cut(RANKS, [5]).tiers == ((1, 2, 3, 4, 5),)
    assert cut(RANKS, [9]).tie is None


def test_a_tie_across_the_cut_needs_a_decision():
    stopped = cut(RANKS, [4])
    assert (stopped.tiers, stopped.tie) == (((1, 2),), Tie(LEVEL, 2))


def test_a_decision_counts_only_for_its_own_tie():
    decision = Decision(LEVEL, frozenset({3, 5}))
    assert cut(RANKS, [4], [decision]).tiers == ((1, 2, 3, 5),)
    assert cut(RANKS, [3], [decision]).tie == Tie(LEVEL, 1)


def test_a_tie_across_several_tables_is_decided_table_by_table():
    first = Decision(LEVEL, frozenset({5}))
    assert cut(RANKS, [3, 1, 2], [first]).tie == Tie(frozenset({3, 4}), 1)
    second = Decision(frozenset({3, 4}), frozenset({4}))
    assert cut(RANKS, [3, 1, 2], [first, second]).tiers == ((1, 2, 5), (4,), (3, 6))


def test_who_was_passed_over():
    through = {1: 1, 2: 1, 3: 1}
    assert passed_over(RANKS, through) == {4, 5}
    assert passed_over(RANKS, through, [Decision(LEVEL, frozenset({3}))]) == set()
    assert passed_over({1: 1, 2: 3, 3: 2}, {1: 1, 2: 1}) == {3}
    assert passed_over({1: 2, 2: 1}, {1: 1, 2: 2}) == {2}
