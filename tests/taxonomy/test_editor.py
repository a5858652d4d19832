"""The widget, driven through its controls."""

import pytest

import termsieve as ts


def press(editor, button, *numbers, name="", target=""):
    editor.outline.value, editor.name.value, editor.target.value = numbers, name, target
    editor.buttons[button].click()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tree.json"


@pytest.fixture
def editor(field_terms, file):
    return ts.edit_topics(field_terms, 6, file=file)


def test_the_slider_sets_the_number_of_leaves_and_is_remembered(editor, field_terms, file):
    editor.size.value = 3
    assert len(list(editor.tree.leaves())) == len(editor.outline.options) == 3
    assert ts.edit_topics(field_terms, 6, file=file).size.value == 3


def test_a_chosen_topic_shows_its_terms_and_documents(editor, tree):
    editor.outline.value = ("2.1",)
    assert all(
        part in editor.details.value for part in [*tree["2.1"].terms, *tree["2.1"].typical()]
    )


def test_the_buttons_make_the_edits_and_the_file_keeps_them(editor, tree, field_terms, file):
    press(editor, "Rename", "1.1", name="<b>Mine")
    assert "<b>Mine" not in editor.details.value + editor.message.value
    press(editor, "Merge", "2.1", "2.2")
    press(editor, "Split", "3.1")
    press(editor, "Move under", "1.2", target="3")
    press(editor, "Group", "1", "2", name="Both")
    expected = tree.rename("1.1", "<b>Mine").merge("2.1", "2.2").split("3.1").move("1.2", "3")
    assert repr(editor.tree) == repr(expected.group("1", "2", name="Both"))
    press(editor, "Undo")
    assert repr(ts.edit_topics(field_terms, file=file).tree) == repr(expected)


def test_the_slider_cannot_lose_an_edit(editor):
    press(editor, "Rename", "1", name="Mine")
    assert editor.size.disabled
    press(editor, "Start again")
    assert not editor.size.disabled
    press(editor, "Undo")
    assert "Mine" in editor.tree


def test_a_mistake_is_told_and_changes_nothing(editor):
    press(editor, "Split", "1")
    assert "has branches" in editor.message.value
    assert not editor.tree.edits


def test_other_terms_replace_only_a_tree_with_no_edits(editor, field_terms, file):
    fewer = field_terms.drop(["cow"])
    second = ts.edit_topics(fewer, file=file)
    assert second.tree.is_of(fewer)
    press(second, "Rename", "1", name="Mine")
    third = ts.edit_topics(field_terms, file=file)
    assert "Mine" in third.tree
    assert "other documents or terms" in third.message.value


def test_an_older_widget_does_not_overwrite_a_newer_ones_edits(editor, field_terms, file):
    press(ts.edit_topics(field_terms, file=file), "Rename", "1", name="Mine")
    editor.size.value = 2
    assert "has changed" in editor.message.value
    assert "Mine" in ts.Topic.load(file)


def test_a_file_of_another_kind_is_left_alone(field_terms, file):
    file.write_text("{}")
    with pytest.raises(ValueError, match="Cannot read the topic tree"):
        ts.edit_topics(field_terms, file=file)
    assert file.read_text() == "{}"
