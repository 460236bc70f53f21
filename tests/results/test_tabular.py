import wekabridge as wb

DATA = wb.load_wisconsin()


def test_an_evaluation_and_its_predictions_as_frames():
    evaluation = wb.run(DATA, classifier="ZeroR", test=DATA, engine="native")
    assert evaluation.to_frame().recall.to_dict() == {
        "benign": 1,
        "malignant": 0,
        "Weighted Avg.": 458 / 699,
    }
    assert evaluation.predictions.to_frame().iloc[5].to_dict() == {
        "row": 6,
        "actual": "malignant",
        "predicted": "benign",
        "p_benign": 459 / 701,
        "p_malignant": 242 / 701,
    }


def test_a_search_and_a_ranking_as_frames():
    search = wb.select(DATA, evaluator="WrapperSubsetEval -B NaiveBayes -F 2", engine="native")
    steps = search.to_frame()
    assert len(steps) == len(search.trace)
    assert list(steps[steps.selected].merit) == [search.merit]
    ranking = wb.select(DATA, evaluator="InfoGainAttributeEval", search="Ranker -N 2").to_frame()
    assert ranking.score.is_monotonic_decreasing
    assert ranking.selected.sum() == 2
