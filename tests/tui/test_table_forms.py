def standing(hunt):
    return {drop.name: (drop.wanted, drop.found) for drop in hunt.targets}


async def choose_in_a_new_hunt(hunter, name, count, search):
    await hunter.type(f"n{name}")
    await hunter.press(f"tab {' '.join(count)} tab tab tab tab space")
    await hunter.type(search)
    await hunter.press("enter")


async def test_a_new_hunt_takes_targets_and_what_is_held(app):
    async with app() as hunter:
        await choose_in_a_new_hunt(hunter, "Cerb", "700", "osrs/cerberus")
        await hunter.sees("Want", "Have", "Hellpuppy", "none held", "Start")
        for gone in ("Copies wanted", "Target share", "Found on"):
            assert gone not in hunter.text
        await hunter.press("tab a enter")
        await hunter.sees("Tick at least one target")
        await hunter.press("down 1 2 right space pagedown left space enter")
        assert standing(hunter.hunt) == {"Pegasian crystal": (12, 1), "Hellpuppy": (1, 0)}
        assert hunter.hunt.total == 700
