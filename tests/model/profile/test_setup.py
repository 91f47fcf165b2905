from ascmodel.document.document import Document
from ascmodel.formats.dispatch import load, save
from ascmodel.profile.setup import ProfileSetup


def test_a_folder_that_is_moved_whole_keeps_its_capture(tmp_path):
    def setup(folder):
        return ProfileSetup(
            capture=str(folder / "采集" / "kernel_details.csv"),
            config_path=str(folder / "config.json"),
            baseline_capture=str(tmp_path / "elsewhere.csv"),
        )

    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    save(document := Document(profile=setup(old)), old / "work.ascg")
    old.rename(new)
    assert load(new / "work.ascg").profile == setup(new)
    assert document.profile == setup(old)
