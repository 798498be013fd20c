import re
import unittest
from collections import Counter

from lanewise.fuzz.campaign import Result, plan
from lanewise.fuzz.failure import signature
from lanewise.fuzz.kernel import generate
from lanewise.fuzz.summary import Summary
from lanewise.threeway import (
    Configuration,
    Judgement,
    Outcome,
    Target,
    Tolerance,
    Verdict,
    is_inherited,
    judge,
)

GFX942, SM_90 = Target.parse("gfx942"), Target.parse("sm_90")


class GeneratorTest(unittest.TestCase):
    def test_a_seed_decides_the_kernel(self):
        self.assertEqual(generate(7, GFX942), generate(7, GFX942))
        self.assertNotEqual(generate(7, GFX942).text.replace("k7", "k8"), generate(8, GFX942).text)

    def test_kernels_cover_the_language(self):
        text = "".join(generate(seed, GFX942).text for seed in range(300))
        wanted = (
            *(f"add {name} " for name in ("i1", "i8", "i16", "i32", "i64", "i128", "<2 x i16>")),
            *(f"fmul {name} " for name in ("half", "bfloat", "float", "double", "<2 x half>")),
            *(rf"load [^,]*, ptr addrspace\({space}\)" for space in (1, 3, 4, 5, 7)),
            *("addrspacecast", "atomicrmw", "cmpxchg", "memmove", "s.barrier", "byref"),
            *("switch", "label %loop", "label %goto", "noinline", "update.dpp"),
            *("fptosi.sat", "llvm.scmp", "llvm.ucmp"),
        )
        self.assertEqual([pattern for pattern in wanted if not re.search(pattern, text)], [])

    def test_a_byte_of_output_leads_to_its_result(self):
        kernel = generate(1, SM_90)
        for result, end in enumerate(kernel.output_ends):
            self.assertEqual(kernel.result_at(3 * kernel.output_stride + end - 1), result)


class PlanTest(unittest.TestCase):
    def test_every_seed_runs_once_and_every_configuration_is_reached(self):
        seeds = range(5, 1006)
        batches = list(plan(seeds, [GFX942, SM_90], range(4), [False, True], Configuration(SM_90)))
        self.assertEqual([seed for batch in batches for seed in batch.seeds], list(seeds))
        configurations = {batch.how for batch in batches}
        self.assertEqual(Counter(how.target for how in configurations), {GFX942: 8, SM_90: 4})


def compare(expected, actual, tolerance=None):
    return judge(Outcome([expected]), Outcome([actual]), ["--print=2"], {2: tolerance})


class JudgeTest(unittest.TestCase):
    def test_finds_the_first_wrong_byte_of_each_word(self):
        found = compare("0x1 0x00000000 0x3", "0x1 0x00ff0000 0x4")
        self.assertEqual(found.places, [(2, 6), (2, 8)])

    def test_tolerance(self):
        cases = (
            ("f32", "0x3f800000", "0x3f800001", Verdict.AGREES),
            ("f32", "0x3f800000", "0x3f900000", Verdict.WRONG),
            ("f32", "0x7fc00000", "0xffffffff", Verdict.AGREES),
            ("f32", "0x3f800000", "0x7fc00000", Verdict.WRONG),
            ("f32", "0x7f800000", "0x7f7fffff", Verdict.WRONG),
            ("f16", "0x3c003c00", "0x3c013c01", Verdict.AGREES),
            ("bf16", "0x3f803f80", "0x3f903f80", Verdict.WRONG),
            ("f64", "0x0 0x3ff00000", "0xffffffff 0x3ff00000", Verdict.AGREES),
        )
        for kind, expected, actual, verdict in cases:
            with self.subTest(kind=kind, actual=actual):
                self.assertEqual(compare(expected, actual, Tolerance(kind, 1e-2)).verdict, verdict)

    def test_a_fault_of_stock_does_not_hide_another_of_ours(self):
        one, both = compare("0x1 0x2", "0x0 0x2"), compare("0x1 0x2", "0x0 0x0")
        self.assertTrue(is_inherited(one, stock=both))
        self.assertFalse(is_inherited(both, stock=one))
        self.assertFalse(is_inherited(Judgement(Verdict.CRASH), stock=one))

    def test_signatures_ignore_addresses_but_not_causes(self):
        def kind(node):
            return signature(Judgement(Verdict.CRASH, f"llc: LLVM ERROR: Cannot select: {node}"))

        self.assertEqual(kind("0x12: f16 = frem 0x34"), kind("0x56: bf16 = frem 0x78"))
        self.assertNotEqual(kind("0x12: f16 = frem 0x34"), kind("0x12: f16 = fsqrt 0x34"))


class SummaryTest(unittest.TestCase):
    def passes(self, *verdicts, inherited=False, allowed=False):
        summary = Summary()
        for verdict in verdicts:
            summary.add(Result(0, Configuration(SM_90), Judgement(verdict), False, inherited))
        return summary.passed(allow_inherited=allowed)

    def test_inherited_faults_pass_only_if_allowed(self):
        self.assertTrue(self.passes(Verdict.WRONG, inherited=True, allowed=True))
        self.assertFalse(self.passes(Verdict.WRONG, inherited=True))
        self.assertFalse(self.passes(Verdict.WRONG, allowed=True))

    def test_a_run_must_check_something(self):
        self.assertTrue(self.passes(Verdict.AGREES, Verdict.UNCHECKED))
        self.assertFalse(self.passes(Verdict.UNCHECKED))
