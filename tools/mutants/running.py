"""Run tests in a process forked from a warm one, which has loaded the libraries but none of our source."""

import gc
import multiprocessing
import os
import resource
import signal
import sys
import time
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import coverage
import hypothesis
import pytest

SLOW_SECONDS = 2
HANG_SECONDS = 30
MEMORY_BYTES = 4 * 2**30

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        "__main__",
        __name__,
        "asyncio",
        "hypothesis.strategies",
        "jinja2",
        "openpyxl",
        "pdb",
        "rich.console",
        "rich.table",
        "shapely",
        "typer",
        "unittest.mock",
        "yaml",
    ]
)


class Survey(NamedTuple):
    """What one test file does when nothing is mutated."""

    seconds: dict[str, float]
    """The processor time of each test that passed."""
    lines: dict[str, dict[int, list[str]]]
    """For each source file and line, the tests that ran it."""
    left_out: list[str]

    def tests_that_ran(self, places: list[tuple[str, int]]) -> set[str]:
        return {test for path, line in places for test in self.lines.get(path, {}).get(line, ())}

    def ran_at_import(self, places: list[tuple[str, int]]) -> bool:
        # Coverage has an empty name for the time before the first test.
        return "" in self.tests_that_ran(places)


def in_a_fork(job, root: Path, *arguments):
    """Run a generator in a process of its own. Return the last thing that it yielded, even if it then died."""
    receiver, sender = FORKS.Pipe(duplex=False)
    last = None
    with TemporaryDirectory(dir=root.parent) as scratch, receiver:
        process = FORKS.Process(target=_work, args=(sender, job, root, scratch, arguments))
        process.start()
        sender.close()
        try:
            while True:
                last = receiver.recv()
        except EOFError:
            process.join()
    return last


def _work(sender, job, root, scratch, arguments):
    # Collecting the warm process's objects would copy every page that holds one.
    gc.freeze()
    os.chdir(root)
    os.environ |= {"PYTHONPATH": str(root / "src"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    os.environ["PYTEST_DEBUG_TEMPROOT"] = scratch
    sys.path.insert(0, str(root / "src"))
    sys.dont_write_bytecode = False
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    job(sender.send, *arguments)


def _pytest(plugin, *arguments):
    unused = (f"-pno:{name}" for name in ("cacheprovider", "junitxml", "logging", "unraisableexception"))
    return pytest.main([*unused, "--assert=plain", "--tb=no", *arguments], plugins=[plugin])


class _Surveyor:
    """A pytest plugin that times each test, names it to coverage, and stops it if it is slow."""

    def __init__(self, tracer):
        self.tracer, self.seconds, self.left_out = tracer, {}, set()

    def pytest_collection_modifyitems(self, items):
        self.left_out |= {item.nodeid for item in items if "browser" in item.fixturenames}
        items[:] = [item for item in items if item.nodeid not in self.left_out]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.tracer.switch_context(item.nodeid)
        start = time.process_time()
        result = yield
        self.seconds[item.nodeid] = time.process_time() - start
        return result

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        signal.signal(signal.SIGPROF, lambda *_: pytest.skip("too slow"))
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        try:
            return (yield)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def pytest_runtest_logreport(self, report):
        if not report.passed:
            self.left_out.add(report.nodeid)


def survey(report, test_file: str, folders: list[str]) -> None:
    """Report which tests of a file pass quickly, and which lines of the folders each one runs."""
    root = Path.cwd()
    tracer = coverage.Coverage(data_file=None, config_file=False, include=[f"{root / each}/*" for each in folders])
    surveyor = _Surveyor(tracer)
    with tracer.collect():
        _pytest(surveyor, test_file)
    data = tracer.get_data()
    lines = {Path(file).relative_to(root).as_posix(): data.contexts_by_lineno(file) for file in data.measured_files()}
    passed = {test: seconds for test, seconds in surveyor.seconds.items() if test not in surveyor.left_out}
    report(Survey(passed, lines, sorted(surveyor.left_out)))


class _MutantImporter(SourceFileLoader):
    """An import hook that gives one file another text, so that many mutants can share one copy of the source."""

    def __init__(self, path: Path, text: str):
        super().__init__(path.stem, str(path))
        self.text = text

    def find_spec(self, name, path, target=None):
        spec = PathFinder.find_spec(name, path, target)
        if not spec or spec.origin != self.path:
            return None
        self.name, spec.loader = name, self
        return spec

    def get_code(self, fullname):
        return compile(self.text, self.path, "exec")


class _Trial:
    """A pytest plugin that runs the given tests in order, and reports each one as it starts."""

    def __init__(self, tests, report):
        self.tests, self.report = tests, report

    def pytest_sessionstart(self):
        # One failing example is enough, and shrinking it is slow.
        phases = (hypothesis.Phase.explicit, hypothesis.Phase.generate)
        hypothesis.settings.register_profile("mutants", hypothesis.settings.default, phases=phases)
        hypothesis.settings.load_profile("mutants")

    def pytest_collection_modifyitems(self, items):
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.tests if test in found]

    def pytest_runtest_logstart(self, nodeid):
        self.report(nodeid)
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        signal.alarm(10 * HANG_SECONDS)


def trial(report, batches: list[tuple[str, list[str]]], path: str | None = None, text: str = "") -> None:
    """Run each file's tests, with `text` in place of the file at `path`, until one fails or hangs.

    The last thing reported is that test, or None if all pass.
    """
    if path:
        sys.meta_path.insert(0, _MutantImporter(Path(path).resolve(), text))
    for test_file, tests in batches:
        # If the file cannot even be imported, its first test has failed.
        report(tests[0])
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        if _pytest(_Trial(tests, report), "-x", test_file) not in (
            pytest.ExitCode.OK,
            pytest.ExitCode.NO_TESTS_COLLECTED,
        ):
            return
    report(None)
