async def test_an_import_takes_the_encoding_that_is_typed(app, tmp_path):
    (tmp_path / "hunts.csv").write_bytes("Name,Count\nŻółw,5\n".encode("cp1250"))
    async with app() as hunter:
        await hunter.press("I")
        hunter.app.focused.value = str(tmp_path / "hunts.csv")
        await hunter.press("tab")
        hunter.app.focused.value = "cp1250"
        await hunter.press("enter")
        await hunter.sees("Żółw", "would create 1 hunt")
