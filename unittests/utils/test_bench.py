import re
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lanewise.bench import corpus, launches, sass_counts
from lanewise.bench.address_arithmetic import count_address_instructions
from lanewise.bench.compilation import Compiler
from lanewise.bench.frontend import Unit
from lanewise.bench.gpus import GPUS
from lanewise.bench.metrics import summarize
from lanewise.bench.results import GpuResults
from lanewise.bench.timing import Cost, timed
from lanewise.bench.workloads import find_workloads
from lanewise.process import Error


def summary(metric, stock, fork):
    tables = ({name: {metric: value} for name, value in side.items()} for side in (stock, fork))
    return summarize(*tables)[metric]


def quiet(test):
    test.enterContext(mock.patch("lanewise.bench.jobs.progress"))


class AddressArithmeticTest(unittest.TestCase):
    def count(self, text):
        return count_address_instructions([line.split(None, 1) for line in text.split(";")])

    def test_counts_the_64_bit_steps_but_not_the_index(self):
        code = (
            "v_add_nc_u32 v0, s2, v0; v_ashrrev_i32 v1, 31, v0; v_lshlrev_b64 v[0:1], 2, v[0:1];"
            "v_add_co_u32 v2, vcc_lo, s0, v0; v_add_co_ci_u32 v3, null, s1, v1, vcc_lo;"
        )
        self.assertEqual(self.count(code + "global_load_b32 v4, v[2:3], off"), 4)
        self.assertEqual(self.count(code + "global_store_b32 v[2:3], v4, off"), 4)
        self.assertEqual(self.count(code + "global_store_b64 v4, v[2:3], s[0:1]"), 0)


class SummaryTest(unittest.TestCase):
    def test_regressions_are_ranked_by_ratio(self):
        stock = {"big": 1000, "small": 10, "zero": 0, "better": 50, "same": 5}
        fork = {"big": 1100, "small": 15, "zero": 4, "better": 40, "same": 5}
        result = summary("bytes", stock, fork)
        self.assertEqual(
            (result.stock, result.fork, result.helped, result.hurt), (1065, 1164, 1, 3)
        )
        self.assertEqual([change.name for change in result.worst], ["zero", "small", "big"])

    def test_lower_occupancy_hurts(self):
        result = summary("occupancy", {"a": 8, "b": 4}, {"a": 7, "b": 5})
        self.assertEqual([change.name for change in result.worst], ["a"])

    def test_small_changes_in_time_are_noise(self):
        result = summary("cpu_seconds", {"a": 1, "b": 1, "c": 1}, {"a": 1.01, "b": 0.99, "c": 2})
        self.assertEqual((result.helped, result.hurt), (0, 1))

    def test_peak_memory_is_the_largest(self):
        result = summary("peak_bytes", {"a": 3, "b": 9}, {"a": 5, "b": 4})
        self.assertEqual((result.stock, result.fork), (9, 5))

    def test_a_row_of_one_side_counts(self):
        result = summary("bytes", {"a": 8}, {"a": 4, "outlined": 6})
        self.assertEqual((result.fork, result.hurt), (10, 1))


class TimingTest(unittest.TestCase):
    def test_peak_memory_is_the_programs_own(self):
        ballast = b"x" * (200 << 20)
        self.assertLess(timed(["/bin/true"]).peak_bytes, len(ballast) / 4)
        self.assertGreater(timed([sys.executable, "-c", "b'x' * (80 << 20)"]).peak_bytes, 80 << 20)

    def test_sides_take_turns_and_the_fastest_run_counts(self):
        quiet(self)
        order, seconds = [], iter([3, 9, 8, 2, 1, 1, 1, 1])

        def toolchain(side):
            def compile_file(*_):
                order.append(side[0])
                return Cost(next(seconds), 0)

            return mock.Mock(compile=compile_file)

        toolchains = {side: toolchain(side) for side in ("stock", "fork")}
        compiler = Compiler(mock.Mock(gpu=GPUS["gfx942"]), toolchains, Path())
        costs = compiler.compile_all({"a": Path(), "b": Path()}, 2, GpuResults())
        self.assertEqual("".join(order), "sffsfssf")
        self.assertEqual((costs.stock["a"]["cpu_seconds"], costs.fork["a"]["cpu_seconds"]), (2, 8))


class CorpusTest(unittest.TestCase):
    def test_only_changed_or_interrupted_units_are_rebuilt(self):
        quiet(self)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.object(corpus, "CORPUS", folder))
        (folder / "gfx942").mkdir()
        frontend = mock.Mock(gpu=GPUS["gfx942"], fingerprint=lambda unit: unit.text)

        def build(unit, output):
            output.write_text(unit.text)
            if unit.text == "bad":
                raise Error("failed")

        def built(**texts):
            frontend.build = mock.Mock(side_effect=build)
            corpus.build_corpus(frontend, [Unit(*item) for item in texts.items()], 1)
            return [call.args[0].name for call in frontend.build.call_args_list]

        self.assertEqual(built(a="1", b="1"), ["a", "b"])
        self.assertEqual(built(a="1", b="2"), ["b"])
        with self.assertRaisesRegex(Error, "building the corpus: a: failed"):
            built(a="bad")
        self.assertEqual(built(a="1", b="2"), ["a"])


class LaunchTest(unittest.TestCase):
    def test_each_kernel_starts_a_launch(self):
        text = "--kernel=a --arg=i32:1 '--arg=file:my data' --kernel=b --arg=zeros:4"
        first, second = launches.parse_launches(text, Path("dir/k.ll"))
        self.assertEqual((first.kernel, first.print_flags), ("a", ["--print=1"]))
        self.assertEqual(second, launches.Launch(("--kernel=b", "--arg=zeros:4"), Path("dir")))

    def test_malformed_launches_are_refused(self):
        for text in ("--grid=1 --kernel=a", "--kernel=a --arg zeros:4", "--kernel='a"):
            with self.subTest(text), self.assertRaisesRegex(Error, "k.ll: "):
                launches.parse_launches(text, Path("k.ll"))

    def test_corpus_launches_follow_the_precision(self):
        (launch,) = launches.corpus_launches("clblast-nrm2-f16")
        self.assertIn("--arg=random:20000:f16", launch.flags)
        self.assertEqual(launches.corpus_launches("hashcat-md5"), [])

    def test_workloads_have_launches(self):
        workloads = find_workloads(re.compile(""))
        self.assertGreaterEqual(len(workloads), 25)
        for name, path in workloads.items():
            self.assertTrue(launches.source_launches(path), name)


SASS = """
\t.section\t.text.first,"ax",@progbits
        /*0000*/                   LDC R1, c[0x0][0x28] ;
.L_x_0:
        /*0010*/              @!P0 LDG.E R4, desc[UR14][R2.64] ;
        /*0020*/                   DEPBAR.LE SB0, 0x0 ;
        /*0030*/                   NOP ;
        /*0040*/                   REDUX.SUM UR4, R4 ;
        /*0050*/               @P1 BRA `(.L_x_0) ;
        /*0060*/                   EXIT ;
.L_x_1:
        /*0070*/                   BRA `(.L_x_1);
        /*0080*/                   NOP;
        /*0090*/                   NOP;
.L_x_2:
\t.section\t.text.second,"ax",@progbits
        /*0000*/                   STL [R1], R0 ;
"""

PTXAS_REPORT = """
ptxas info    : Compiling entry function 'first' for 'sm_90'
ptxas info    : Function properties for first
    64 bytes stack frame, 8 bytes spill stores, 12 bytes spill loads
ptxas info    : Used 65 registers, used 1 barriers, 64 bytes cumulative stack size
ptxas info    : Compile time = 4.631 ms
ptxas info    : Function properties for callee
    0 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads
ptxas info    : Compiling entry function 'second' for 'sm_90'
ptxas info    : Function properties for second
    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 4 registers, used 0 barriers
"""


class SassTest(unittest.TestCase):
    def test_code(self):
        table = sass_counts.count_code(SASS)
        expected = {"instructions": 5, "waits": 1, "hints": 1, "bytes": 112}
        self.assertEqual(table["first"], expected | {"memory_instructions": 1})
        self.assertEqual(table["second"]["memory_instructions"], 1)

    def test_resources(self):
        table = sass_counts.count_resources(PTXAS_REPORT, GPUS["sm_90"])
        self.assertEqual(list(table), ["first", "second"])
        expected = {"registers": 65, "occupancy": 7, "spill_bytes": 28, "scratch_bytes": 64}
        self.assertEqual(table["first"], expected)
        self.assertEqual(table["second"]["occupancy"], 16)
