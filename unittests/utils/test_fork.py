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
