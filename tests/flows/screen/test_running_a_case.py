"""The sample case from the screen: where the party is, links, cues, beats, endings, and how many taps each takes."""

import re

import pytest

from bot.features.screen.text import LINES, height
from engine.links import plain_words
from engine.model.notes import Note
from tests.flows.support.due import due, on_screen
from tests.flows.support.screen import Thumb


async def test_the_openings_card_follows_begin_and_leads_on(table):
    begun = await table.gm.tap(await table.gm("case load"), "Begin")
    thumb = Thumb(table, shown=begun.screen)
    assert "A case for three or four players" in thumb.shown and "[[" not in thumb.shown
    assert thumb.shown.message.id > begun.public.message.id
    await thumb.pick("How to run it")
    assert "Players see only titles" in thumb.shown


async def test_the_first_page_has_where_the_party_is_and_what_lies_there(sample):
    assert "They are at The schoolroom.\nNot yet shown: The register, Two copybooks and The cold pane" in sample.shown
    await sample.follow("The register > Show the table > Home")
    assert "Not yet shown: Two copybooks and The cold pane" in sample.shown and sample.offered[0] == "The register"
    await sample.follow("The porch > Show the table > Home")
    assert "They are at The porch" in sample.shown
    await sample.tap("Undo")
    assert "They are at The schoolroom" in sample.shown


async def test_a_card_that_is_shown_turns_to_its_secret_text(sample):
    await sample.follow("Judith Raine > Page 2 > Show the table")
    assert sample.shown.plain.split("\n")[1].startswith("She remembers nothing")


async def test_a_clue_that_lies_here_is_called_for_in_two_taps_and_one_message(table, sample):
    call = await sample.follow("Two copybooks > Call for it")
    assert sample.taps == 2 and not call.also and "copybooks" not in call
    table.roll(19)
    await table.ada.tap(call, "Roll")
    assert "left-handed script" in await table.ada.tap(call, "Read")
    assert "Two copybooks" in sample.shown.line and "Roll the rest" in sample.shown.buttons


async def test_what_lies_near_a_shown_card_is_shown_or_called_for_in_one_tap(sample):
    await sample.pick("The schoolroom")
    assert "Twelve children" in (await sample.pick("Show the table: The register")).public
    assert "The register" in sample.shown.line and "Show the table: The register" not in sample.offered
    assert not {"Show the table: Two copybooks", "Show the table: The last register"} & set(sample.offered)
    assert "Analysis" in await sample.pick("Call for it: Two copybooks")
    assert "Two copybooks" in sample.shown.line and "The porch" in sample.offered
    assert not [label for label in sample.offered if label.startswith("Show the table")]


async def test_a_clue_is_called_for_from_one_in_two_taps(sample):
    call = await sample.follow("Two copybooks > Ada")
    assert "waiting for Ada" in call and "Ben" not in call and sample.taps == 2


async def test_a_check_made_this_turn_answers_for_a_clue_in_three_taps(table, sample):
    table.roll(15)
    await table.ada("rc", skill="Analysis")
    await sample.follow("Two copybooks > Ada > Take their 20")
    assert sample.taps == 3 and "Two copybooks" in await table.ada("case show")
    assert "Two copybooks" in sample.shown.line


async def test_stakes_that_wait_are_applied_in_one_tap_or_changed(table, sample):
    await table.gm("call", skill="Focus", difficulty="30", who="Ada", stakes="9 Fear")
    thumb = await Thumb(table).open()
    table.roll(2)
    await thumb.tap("Roll the rest")
    assert "9 Fear for Ada" in thumb.shown and thumb.shown.buttons[:2] == ["Apply", "Change"]
    assert "Fear 9/100" in (await thumb.tap("Apply")).public and "Due" not in thumb.shown
    await thumb.tap("Undo")
    assert "Fear 4/100" in (await thumb.fill("Change", stakes="4 Fear")).public


async def test_what_else_is_due_is_one_pick_away(table, sample):
    first = await table.gm("call", skill="Focus", who="Ada")
    await table.gm("call", skill="Smell", who="Ben")
    thumb = await Thumb(table).open()
    await thumb.pick("Roll the rest")
    assert "waiting" not in first and "waiting for Ben" in thumb.shown


async def test_a_threat_that_the_open_card_names_is_one_tap_and_is_ticked(table, sample):
    await sample.pick("The last register")
    sample.taps = 0
    assert "8 Threat" in (await sample.pick("Threat 8")).public and sample.taps == 1
    assert "The last register" in sample.shown.line and "✓ Threat 8" in sample.offered
    await sample.pick("✓ Threat 8")
    assert (await table.game()).threat.total == 16


async def test_the_open_card_stays_open_through_a_restart(table, sample):
    await sample.pick("The last register")
    await table.restart()
    await sample.pick("Threat 8")
    assert "The last register" in sample.shown.line and "✓ Threat 8" in sample.offered


async def test_a_cue_that_is_a_check_asks_whom_and_then_goes_back_to_its_card(sample):
    await sample.follow("The last register > Inspiring 9")
    assert "waiting for Ada and Cleo" in await sample.pick("Ada", "Cleo")
    assert "The last register" in sample.shown.line and "Roll the rest" in sample.shown.buttons


async def test_a_beat_turns_the_screen_home_and_its_cue_deals_with_it(table, sample):
    await sample.follow("The register > Next")
    assert "The register" in sample.shown.line
    turn = await sample.tap("Next")
    assert "Knocks has reached 2" in sample.shown and "In a minute!" in sample.shown
    assert not turn.also and "minute!" not in turn
    await sample.tap("Threat 3")
    assert "Due" not in sample.shown and sample.offered[0] == "The register"
    await sample.tap("Undo")
    assert "Knocks has reached 2" in sample.shown


async def test_a_beat_stays_due_until_what_it_names_is_shown(table, sample):
    await table.gm("counter change", counter="Knocks", count="6")
    thumb = await Thumb(table).open()
    await thumb.tap("Threat 4")
    assert "A whisper" in thumb.shown.buttons
    await thumb.tap("Done")
    assert "The lights fail" in thumb.shown


@pytest.mark.parametrize("typed", [False, True])
async def test_showing_the_card_that_a_beat_names_deals_with_it(table, sample, typed):
    await table.gm("counter change", counter="Knocks", count="8")
    thumb = await Thumb(table).open()
    await thumb.tap("The girl outside")
    await (table.gm("note reveal", note="The girl outside") if typed else thumb.tap("Show the table"))
    await thumb.tap("Home")
    assert "reached 8" not in thumb.shown and "reached 6" in thumb.shown
    await thumb.tap("Undo")
    assert "reached 8" in thumb.shown


async def test_a_beat_whose_card_was_shown_before_it_came_is_still_due(table, sample):
    await table.gm("note reveal", note="The girl outside")
    await table.gm("counter change", counter="Knocks", count="8")
    await table.gm("note reveal", note="Tracks")
    assert "reached 8" in (await Thumb(table).open()).shown


async def test_a_second_tap_on_next_just_after_the_redraw_does_nothing(table, sample):
    table.bot.services.pause = 1.5
    await table.env.advance_time(60)
    await sample.tap("Next")
    await table.refused(sample.tap("Next"), "only just moved play on")
    await table.env.advance_time(3)
    assert "Turn 2 ends" in await sample.tap("Next")


async def test_undoing_begin_leads_home_with_no_error(table):
    thumb = Thumb(table, shown=(await table.gm.tap(await table.gm("case load"), "Begin")).screen)
    await table.gm("undo")
    assert "no longer" not in thumb.shown and "Case" in thumb.shown.buttons


async def test_a_card_says_whose_go_it_is(table, sample):
    await to_the_shepherds_go(table, sample)
    await sample.follow("Next > The register")
    assert "Round 1 · Cleo is up" in sample.shown and "The register" in sample.shown.line


async def to_the_shepherds_go(table, thumb):
    await thumb.follow("The Shepherd > Show the table > Home")
    table.roll(1, 2, 3, 12)
    await thumb.pick("Phase: Resolution")
    assert "The Shepherd is up" in thumb.shown
    thumb.taps = 0


async def test_an_entitys_power_on_all_its_stakes_and_its_attack_take_three_taps(table, sample):
    await to_the_shepherds_go(table, sample)
    call = await sample.pick("The count on everyone")
    for player in (table.ada, table.ben, table.cleo):
        table.roll(2)
        await player.tap(call, "Roll")
    await sample.tap("Apply")
    blow = await sample.pick("Crook at Ben")
    assert sample.taps == 3 and "with Crook" in blow and "Cleo is up" in blow


async def test_a_question_on_an_entitys_go_is_refused_once_the_go_has_passed(table, sample):
    await to_the_shepherds_go(table, sample)
    await sample.pick("Come by on some…")
    late = [sample.held("Everyone here"), sample.held("Ada")]
    await table.gm("next")
    for send in late:
        await table.refused(send(), "Play has moved on")


async def test_after_an_ending_the_recap_is_offered_and_next_is_not(sample):
    await sample.follow("Case > Endings > Thirteen > Show the table")
    assert "Next" not in sample.shown.buttons
    assert not (await sample.tap("Recap for the table")).private
    await sample.follow("Home > Undo")
    assert "Next" in sample.shown.buttons and "Recap for the table" not in sample.shown.buttons


async def test_a_note_is_edited_deleted_and_restored_under_more(table, sample):
    await sample.follow("The register > More")
    await sample.fill("Edit", secret="Ask why.")
    assert "Ask why." in sample.shown and "More" in sample.shown.buttons
    await sample.follow("More > Delete > Restore")
    assert "The register" in sample.shown.line and "More" in sample.shown.buttons


async def test_every_card_is_short_leads_home_and_loses_no_word(table, sample):
    for note in (await table.game()).all(Note).values():
        thumb, read = Thumb(table, shown=await table.gm("case show", name=f"#{note.id}")), ""
        while True:
            read += thumb.shown.plain
            body = thumb.shown.text.partition("\n")[2]
            assert height(body) <= LINES + 2 and {"Home", "Next"} <= set(thumb.shown.buttons), note.title
            onward = [label for label in thumb.shown.buttons if label.startswith("Page")]
            if onward in ([], ["Page 1"]):
                break
            await thumb.tap(*onward)
        words = re.findall(r"\w+", plain_words(f"{note.text} {note.secret}"))
        assert not [word for word in words if word not in read], note.title


async def test_a_card_and_home_lead_back_to_the_cards_before(sample):
    await sample.follow("The last register > Present > The Shepherd > Show the table > Present")
    assert "Present" in sample.shown.line and "Present" not in sample.offered
    await sample.follow("The Shepherd > Home")
    assert sample.offered[0] == "The Shepherd" and "Present" in sample.offered


async def test_a_deleted_card_is_not_offered_as_a_way_back(sample):
    await sample.follow("The last register > Present > More > Delete > Home")
    assert "Present" not in sample.offered


async def test_home_offers_every_place_until_one_is_shown(table):
    thumb = Thumb(table, shown=(await table.gm.tap(await table.gm("case load"), "Begin")).screen)
    await thumb.tap("Home")
    assert {"How to run it", "The schoolroom", "The fold"} <= set(thumb.offered)
    await thumb.follow("The schoolroom > Show the table > Home")
    assert "The fold" not in thumb.offered


async def test_a_beat_is_dealt_with_on_the_card_that_it_names(table, sample):
    await table.gm("counter change", counter="Knocks", count="4")
    thumb = await Thumb(table).open()
    await thumb.follow("The kitchen > Colin Peart")
    assert "See Home" in thumb.shown and "Threat 4" not in thumb.shown.buttons
    assert "4 Threat" in (await thumb.follow("The kitchen > Threat 4")).public
    assert "The kitchen · place" in thumb.shown and "reached 4" not in thumb.shown
    await thumb.follow("The loft > Done")
    assert "The loft · place" in thumb.shown and "Due" not in thumb.shown


async def test_a_used_power_is_ticked_until_it_is_undone(table, sample):
    await to_the_shepherds_go(table, sample)
    await sample.pick("Come by on everyone")
    assert {"✓ Come by on everyone", "The count on everyone"} <= set(sample.offered)
    await sample.tap("Undo")
    assert "Come by on everyone" in sample.offered


async def test_only_a_recap_after_the_ending_stops_it_being_due(sample):
    await sample.follow("Recap for the table > Case > Endings > Thirteen > Show the table")
    assert "Due: the recap" in sample.shown
    await sample.tap("Recap for the table")
    assert "Due" not in sample.shown


async def test_a_won_fight_offers_the_ending_that_its_entity_links_to(table, sample):
    await table.gm("entity reveal", who="The Shepherd")
    await table.gm("phase", phase="Resolution")
    assert "Strays" not in (await Thumb(table).open()).shown.buttons
    await table.gm("vitality set", who="The Shepherd", points=0)
    assert "Strays" in await due(table)
    await table.gm("undo")
    assert "Strays" not in await due(table)
    await table.gm("vitality set", who="The Shepherd", points=0)
    assert "is over" in (await on_screen(table, "Strays > Show the table")).public
    assert "Strays" not in await due(table)


async def test_ignored_beats_share_one_line_and_come_up_in_turn(table, sample):
    await table.gm("counter change", counter="Knocks", count="6")
    thumb = await Thumb(table).open()
    assert thumb.shown.plain.count("Due:") == 1 and "Also due: Knocks has reached 4 (1 more waiting)" in thumb.shown
    await thumb.tap("Done")
    assert "The lights fail" in thumb.shown and "Also due: Knocks has reached 2\n" in thumb.shown


async def test_a_fight_lists_one_old_beat_at_a_time(table, sample):
    for _ in range(6):
        await table.gm("next")
    await table.gm("phase", phase="Resolution")
    assert (await Thumb(table).open()).shown.plain.count("Knocks has reached") == 1


async def test_a_won_fight_says_who_is_still_dying(table, sample):
    await table.gm("entity reveal", who="The Shepherd")
    await table.gm("phase", phase="Resolution")
    await table.gm("vitality set", who="Ben, The Shepherd", points=0)
    assert "The fight is won, but first let them help Ben" in (await Thumb(table).open()).shown


async def test_in_a_fight_home_leads_to_what_the_entity_links_to(table, sample):
    await table.gm("entity reveal", who="The Shepherd")
    assert "Losing count" not in (await Thumb(table).open()).offered
    await table.gm("phase", phase="Resolution")
    assert "Losing count" in (await Thumb(table).open()).offered


async def test_a_beat_can_still_be_read_after_its_cue_has_finished_it(table, sample):
    await table.gm("next")
    await table.gm("next")
    thumb = await Thumb(table).open()
    result = await thumb.tap("Threat 3")
    assert "In a minute!" in thumb.shown and "Knocks has reached" not in thumb.shown
    assert "In a minute!" not in result.public


async def test_before_play_a_card_says_what_next_does(table):
    begun = await table.gm.tap(await table.gm("case load"), "Begin")
    assert "Next starts the game clock. It does not turn the page." in begun.screen


async def test_an_undone_reveal_no_longer_names_its_thing_to_players(table, sample):
    shown = await table.gm("note reveal", note="Morning")
    undone = await table.gm("undo")
    assert "An ending is revealed" in undone.public
    for read in (undone.public, shown.public, await table.ada("history")):
        assert "Morning" not in read
    assert "Morning" in await table.gm("history")
    assert "Morning" in (await table.gm.tap(undone.public, "Redo")).public


async def test_places_that_the_opening_links_to_do_not_crowd_out_the_others(table):
    rooms = [f"Room {number}" for number in range(1, 15)]
    links = " ".join(f"[[{room}]]" for room in rooms[:10])
    text = f"# The inn\n> Rain.\n\n{links}\n" + "".join(f"## Place: {room}\n> Dust.\n" for room in rooms)
    begun = await table.gm.tap(await table.gm("case load", file=("inn.md", text.encode())), "Begin")
    thumb = Thumb(table, shown=begun.screen)
    await thumb.tap("Home")
    assert set(rooms) <= set(thumb.offered)
