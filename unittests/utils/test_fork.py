"""utils/fork, run as a user would on a small made-up upstream."""

import os
import shutil
import subprocess
import tarfile
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise import upstream
from lanewise.paths import ROOT
from lanewise.process import Error

PASS = "llvm/lib/Pass.cpp"
TEXT = "".join(f"line {number}\n" for number in range(20))


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def version_file(release):
    parts = zip(("MAJOR", "MINOR", "PATCH"), release.split("."), strict=True)
    return "".join(f"set(LLVM_VERSION_{name} {number})\n" for name, number in parts)


class ForkTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(TemporaryDirectory(prefix="with space ")))
        self.source = self.scratch / "llvm-project"
        for folder in upstream.FOLDERS:
            write(self.source / folder / "README", folder)
        write(self.source / PASS, TEXT)
        write(self.source / "cmake/Modules/LLVMVersion.cmake", version_file(upstream.RELEASE))
        self.repository = self.scratch / "fork"
        shutil.copytree(ROOT / "utils/lanewise", self.repository / "utils/lanewise")
        shutil.copy(ROOT / "utils/fork", self.repository / "utils")
        self.tree = self.repository / "build/llvm-project"
        self.patch = self.repository / f"{PASS}.patch"

    def fork(self, *arguments, status=0):
        done = subprocess.run(
            [self.repository / "utils/fork", *arguments],
            env=os.environ | {"LANEWISE_UPSTREAM": str(self.source)},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.stdout + done.stderr

    def save_edit(self):
        self.fork("join")
        write(self.tree / PASS, TEXT.replace("line 9", "edited"))
        self.fork("save", PASS, "--message", "Why it differs.")

    def git(self, *arguments):
        return subprocess.check_output(["git", "-C", self.source, *arguments], text=True)

    def make_checkout(self):
        self.git("init", "--quiet")
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.com")
        self.git("add", ".")
        self.git("commit", "--message", "Upstream")

    def newer_upstream(self, files):
        newer = self.scratch / "newer"
        shutil.copytree(self.source, newer)
        write(newer / "cmake/Modules/LLVMVersion.cmake", version_file("99.1.0"))
        for path, text in files.items():
            write(newer / path, text)
        return newer

    def test_export_commits_each_topic(self):
        self.save_edit()
        write(self.repository / "llvm/lib/Target/NVPTX/Ours.cpp", "ours\n")
        self.make_checkout()
        self.fork("export", self.source)
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.assertEqual(self.git("rev-list", "--count", "HEAD"), "3\n")
        self.assertEqual(
            self.git("diff", "--name-only", "HEAD~"), "llvm/lib/Target/NVPTX/Ours.cpp\n"
        )
        self.assertIn(f"{PASS}: Why it differs.", self.git("log", "-1", "HEAD~"))
        self.assertIn(f"{PASS}: Why it differs.", self.fork("differences"))
        self.assertEqual((self.source / PASS).read_text(), TEXT.replace("line 9", "edited"))

    def test_a_refused_export_changes_nothing(self):
        self.save_edit()
        write(self.repository / "clang/Ours.cpp", "ours\n")
        self.make_checkout()
        write(self.source / PASS, "other\n")
        self.assertIn("uncommitted", self.fork("export", self.source, status=1))
        self.git("commit", "--all", "--message", "Other")
        self.assertIn("does not apply", self.fork("export", self.source, status=1))
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.assertEqual(self.git("rev-list", "--count", "HEAD"), "2\n")

    def test_rebase_merges_changes_within_the_context(self):
        self.save_edit()
        newer = TEXT.replace("line 7", "newer")
        self.assertIn("LLVM 99.1.0", self.fork("rebase", self.newer_upstream({PASS: newer})))
        self.assertEqual((self.tree / PASS).read_text(), newer.replace("line 9", "edited"))
        self.assertTrue(self.patch.read_text().startswith("Why it differs."))
        self.assertEqual(self.fork("status"), "")

    def test_rebase_keeps_both_sides_of_a_conflict(self):
        self.save_edit()
        write(self.repository / "clang/Ours.cpp", "ours\n")
        files = {PASS: TEXT.replace("line 9", "newer"), "clang/Ours.cpp": "theirs\n"}
        output = self.fork("rebase", self.newer_upstream(files), status=1)
        for path, sides in ((PASS, "edited.*newer"), ("clang/Ours.cpp", "ours.*theirs")):
            self.assertIn(f"conflict {path}", output)
            self.assertRegex((self.tree / path).read_text(), f"(?s)<<<<<<<.*{sides}.*>>>>>>>")

    def test_rebase_keeps_the_patch_of_a_removed_file(self):
        self.save_edit()
        patch, newer = self.patch.read_text(), self.newer_upstream({})
        (newer / PASS).unlink()
        self.assertIn("removed", self.fork("rebase", newer, status=1))
        self.assertEqual(Path(f"{self.patch}.rej").read_text(), patch)

    def test_rebase_drops_a_patch_that_upstream_took(self):
        self.save_edit()
        self.fork("rebase", self.newer_upstream({PASS: TEXT.replace("line 9", "edited")}))
        self.assertFalse(self.patch.exists())

    def test_rebase_refuses_to_lose_unsaved_edits(self):
        self.save_edit()
        write(self.tree / PASS, "unsaved\n")
        self.assertIn("unsaved", self.fork("rebase", self.newer_upstream({}), status=1))
        self.assertEqual((self.tree / PASS).read_text(), "unsaved\n")

    def test_edits_survive_a_new_tree(self):
        self.save_edit()
        write(self.tree / "clang/lib/Ours.cpp", "ours\n")
        self.assertEqual(self.fork("status", status=1), "added    clang/lib/Ours.cpp\n")
        self.fork("save")
        self.assertEqual(self.fork("status"), "")
        self.assertEqual(
            self.patch.read_text(),
            f"Why it differs.\n\n--- a/{PASS}\n+++ b/{PASS}\n@@ -8,5 +8,5 @@\n"
            " line 7\n line 8\n-line 9\n+edited\n line 10\n line 11\n",
        )
        shutil.rmtree(self.tree)
        self.fork("join")
        self.assertIn("edited", (self.tree / PASS).read_text())
        self.assertEqual((self.tree / "clang/lib/Ours.cpp").read_text(), "ours\n")

    def test_header_and_times_are_kept(self):
        self.save_edit()
        write(self.tree / PASS, TEXT.replace("line 3", "again"))
        self.fork("save")
        self.assertTrue(self.patch.read_text().startswith("Why it differs.\n\n--- a/"))
        times = [file.stat().st_mtime_ns for file in (self.tree / PASS, self.patch)]
        self.fork("join")
        self.fork("save")
        self.assertEqual([f.stat().st_mtime_ns for f in (self.tree / PASS, self.patch)], times)

    def test_undoing_an_edit_removes_the_patch(self):
        self.save_edit()
        write(self.tree / PASS, TEXT)
        self.fork("save")
        self.assertFalse(self.patch.exists())

    def test_removing_a_patch_restores_the_file(self):
        self.save_edit()
        self.patch.unlink()
        self.fork("join")
        self.assertEqual((self.tree / PASS).read_text(), TEXT)

    def test_join_keeps_unsaved_work(self):
        self.save_edit()
        write(self.tree / PASS, "unsaved\n")
        self.fork("join")
        self.assertEqual((self.tree / PASS).read_text(), "unsaved\n")

    def test_a_conflict_overwrites_neither_side(self):
        self.save_edit()
        write(self.tree / PASS, "unsaved\n")
        write(self.patch, self.patch.read_text().replace("+edited", "+pulled"))
        self.assertIn("changed both", self.fork("join", status=1))
        self.assertIn("changed both", self.fork("save", status=1))
        self.assertIn("conflict", self.fork("status", status=1))
        self.assertEqual((self.tree / PASS).read_text(), "unsaved\n")
        self.fork("revert", PASS)
        self.assertIn("pulled", (self.tree / PASS).read_text())

    def test_a_patch_that_does_not_apply(self):
        self.save_edit()
        good = self.patch.read_text()
        write(self.patch, good.replace(" line 7", " other"))
        self.assertIn("Pass.cpp.patch does not apply", self.fork("join", status=1))
        write(self.patch, good)
        self.fork("join")

    def test_a_patch_saved_on_windows(self):
        self.save_edit()
        self.patch.write_bytes(self.patch.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
        shutil.rmtree(self.tree)
        self.fork("join")
        self.assertEqual((self.tree / PASS).read_text(), TEXT.replace("line 9", "edited"))

    def test_a_patch_must_fit_the_pristine_release(self):
        self.fork("join")
        write(self.repository / "build/upstream/pristine" / PASS, TEXT.replace("line 8\n", ""))
        write(self.tree / PASS, TEXT.replace("line 9", "edited"))
        self.assertIn("does not apply", self.fork("save", status=1))
        self.assertFalse(self.patch.exists())

    def test_what_cannot_be_saved(self):
        self.fork("join")
        write(self.tree / "llvm/test/new.ll", "")
        self.assertIn("keeps its tests in test/", self.fork("save", status=1))
        (self.tree / "llvm/test/new.ll").unlink()
        (self.tree / PASS).unlink()
        self.assertIn("deletion", self.fork("save", status=1))

    def test_a_truncated_tarball_and_then_a_whole_one(self):
        tarball = self.scratch / "source.tar.xz"
        with tarfile.open(tarball, "w:xz") as archive:
            archive.add(self.source, "llvm-project-src")
        whole, self.source = tarball.read_bytes(), tarball
        tarball.write_bytes(whole[: len(whole) // 2])
        self.assertIn("not a whole llvm-project", self.fork("join", status=1))
        tarball.write_bytes(whole)
        self.fork("join")
        self.assertEqual((self.tree / PASS).read_text(), TEXT)

    def test_another_release(self):
        write(self.source / "cmake/Modules/LLVMVersion.cmake", version_file("21.1.0"))
        self.assertIn("is LLVM 21.1.0", self.fork("join", status=1))

    def test_a_download_with_the_wrong_hash_is_discarded(self):
        downloads = self.scratch / "downloads"
        write(downloads / upstream.TARBALL, "cut short")
        with self.assertRaisesRegex(Error, "wrong hash"):
            upstream.download(downloads)
        self.assertFalse(downloads.exists())
