"""How utils/check judges upstream's tests."""

import contextlib
import io
import unittest

from lanewise.suites import lit, verifier


class ExpectedFailuresTest(unittest.TestCase):
    def failures(self, code, listed):
        with contextlib.redirect_stdout(io.StringIO()):
            return lit.tally([lit.Result("a.ll", code, "")], listed).failures

    def test_unlisted(self):
        self.assertEqual(self.failures("PASS", []), [])
        self.assertEqual(self.failures("FAIL", []), ["a.ll"])
        self.assertEqual(self.failures("XPASS", []), ["a.ll"])

    def test_listed(self):
        self.assertEqual(self.failures("FAIL", ["a.ll"]), [])
        self.assertEqual(self.failures("PASS", ["a.ll"]), ["a.ll: listed as failing, but is PASS"])

    def test_listed_but_gone(self):
        self.assertIn("not found", self.failures("PASS", ["b.ll"])[0])


class RunLineTest(unittest.TestCase):
    def test_options_of_each_command(self):
        text = """
; RUN: llc -mcpu=gfx900 < %s | FileCheck %s
# RUN: llc -mcpu=gfx942 -o - %s \\
# RUN:   -O0 2>&1 | FileCheck %s
; RUN: llc -mcpu=gfx90a %s -o %t.s
; RUN: llc -mcpu=gfx950 %t.bc
; RUN: not llc -mcpu=gfx600 < %s
"""
        self.assertEqual(
            list(verifier.llc_options(text)),
            [["-mcpu=gfx900"], ["-mcpu=gfx942", "-O0"], ["-mcpu=gfx90a"]],
        )
