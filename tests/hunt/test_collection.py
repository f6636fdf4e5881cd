from huntui.hunt.collection import collection_of
from huntui.pictures.files import Subject, picture_file, sprite_file


def test_the_collection_holds_what_was_kept_oldest_first(huntui, tracker):
    huntui("new Flabebe --start 10")
    huntui("phase --ago 5")
    huntui("phase --ago 3 --name Pikachu")
    huntui("found")
    huntui("new Eevee --start 70 --found 2019-03-02")
    huntui("new Lugia --start 9")
    huntui("found --failed")
    huntui("new Vorki --start 9")
    huntui("found")
    kept = [(each.name, each.number) for each in collection_of(tracker.hunts())]
    assert kept == [("Eevee", 133), ("Pikachu", 25), ("Flabebe", 669), ("Vorki", None)]


def test_a_find_has_its_hunt_s_species_and_sprite(huntui, tracker):
    huntui("new Sparky --species 25 --start 9")
    huntui("phase --ago 3 --name Ziggy")
    huntui("found")
    sprite = sprite_file(tracker.store.paths, 25)
    sprite.parent.mkdir(parents=True)
    sprite.touch()
    subjects = map(Subject.of_kept, collection_of(tracker.hunts()))
    assert [picture_file(tracker.store.paths, each) for each in subjects] == [None, sprite]
