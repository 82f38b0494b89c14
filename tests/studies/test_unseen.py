from simgen.studies.unseen import pooled, try_unseen
from simgen.tasks.build import complete
from simgen.tasks.library import load_task


def in_region(task, x):
    can, *others = task.scene.objects
    return complete(
        task.replace(scene=task.scene.replace(objects=[can.replace(region={"x": x, "y": (0, 0.1)}), *others]))
    )


def test_the_spread_is_what_was_drawn_for_the_named_objects_whether_or_not_it_was_solved():
    task = load_task("reach for the can with two distractors")
    near = try_unseen(in_region(task, (0.45, 0.5)), 6, seed=0)
    hurried = try_unseen(in_region(task.replace(max_steps=2), (0.55, 0.6)), 2, seed=0)
    assert list(near["spread"]) == ["can"] and near["successes"] == 6
    assert 0.45 <= near["spread"]["can"]["x"][0] < near["spread"]["can"]["x"][1] <= 0.5
    assert hurried["successes"] == 0 and sum(hurried["failures"].values()) == 2
    assert hurried["spread"]["can"]["x"][0] >= 0.55
    both = pooled([near, hurried])
    assert (both["successes"], both["trials"], both["failures"]) == (6, 8, hurried["failures"])
