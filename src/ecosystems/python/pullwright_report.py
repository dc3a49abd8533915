"""Loaded into every Python process of a test command. Joins pytest and unittest when they are imported.

PYTEST_DONT_REWRITE
"""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
IN_RUNNER = "PULLWRIGHT_IN_RUNNER"
MAX_MESSAGE_CHARS = 600
STATUSES = ["passed", "skipped", "failed"]


class Report:
    """Each line is written at once, so that a hang or a crash loses none."""

    def __init__(self):
        import json
        import time

        os.environ[IN_RUNNER] = "1"
        # Taken now, since tests replace such things.
        self.dumps, self.write = json.JSONEncoder().encode, os.write
        name = "%d-%d" % (time.monotonic() * 1e9, os.getpid())
        self.file = os.open(os.path.join(HERE, "..", "reports", name), os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def add(self, file, name, status, message=""):
        self.line({"file": file or "", "name": name, "status": status, "message": message[:MAX_MESSAGE_CHARS]})

    def line(self, value):
        self.write(self.file, (self.dumps(value) + "\n").encode())


def worse(one, other):
    """A test has several outcomes: of its setup, its body, its subtests and its teardown."""
    return max(one, other, key=lambda outcome: STATUSES.index(outcome[0]))


class PytestReporter:
    def __init__(self, report, root):
        self.report, self.root, self.outcomes = report, root, {}

    def add(self, node_id, *outcome):
        file, _, name = node_id.partition("::")
        self.report.add(self.root + "/" + file, name, *outcome)

    def pytest_sessionstart(self, session):
        config = session.config
        # After an early stop, the other tests would stay unknown.
        config.option.maxfail = 0
        config.option.continue_on_collection_errors = True
        if hasattr(config.pluginmanager.getplugin("dsession"), "maxfail"):
            config.pluginmanager.getplugin("dsession").maxfail = 0
        if os.environ.get("PULLWRIGHT_FEW_FILES"):
            config.option.cov_fail_under = config.known_args_namespace.cov_fail_under = 0

    def pytest_collectreport(self, report):
        if report.failed:
            errors = [line[1:].strip() for line in report.longreprtext.splitlines() if line.startswith("E ")]
            self.add(report.nodeid.partition("::")[0], "unloaded", "\n".join(errors))
        elif report.skipped:
            self.add(report.nodeid, "skipped")

    def pytest_runtest_logstart(self, nodeid):
        self.add(nodeid, "unfinished")

    def pytest_runtest_logreport(self, report):
        # A skipped subtest leaves the test as it is. A rerun's first tries have an outcome of the plugin's own.
        if report.outcome not in STATUSES or (report.skipped and hasattr(report, "context")):
            return
        crash = getattr(report.longrepr, "reprcrash", None)
        message = (crash.message if crash else str(report.longrepr)) if report.failed else ""
        outcome = worse(self.outcomes.pop(report.nodeid, ("passed", "")), (report.outcome, message))
        if report.when in ("setup", "call"):
            self.outcomes[report.nodeid] = outcome
        else:
            self.add(report.nodeid, *outcome)

    def pytest_unconfigure(self):
        if not self.outcomes:
            self.report.line({"end": True})


pytest_report = []


def pytest_load_initial_conftests(args):
    """The report begins before any of the project's code can end the process."""
    os.environ["PYTEST_PLUGINS"] = ",".join(name for name in plugin_names() if name != __name__)
    if not os.environ["PYTEST_PLUGINS"]:
        del os.environ["PYTEST_PLUGINS"]
    if not os.environ.get(IN_RUNNER) and not {"--version", "--help", "--collect-only", "--co"} & set(args):
        pytest_report.append(Report())


def pytest_configure(config):
    if pytest_report:
        config.pluginmanager.register(PytestReporter(pytest_report.pop(), str(config.rootdir)))


def plugin_names():
    return [name for name in os.environ.get("PYTEST_PLUGINS", "").split(",") if name]


def join_pytest(_module):
    os.environ["PYTEST_PLUGINS"] = ",".join(plugin_names() + [__name__])


def unittest_id(test):
    """The file and the name. A test that stands for a module which failed to import has no name."""
    test = getattr(test, "test_case", test)
    module = type(test).__module__
    if module == "unittest.loader":
        return os.path.abspath(test._testMethodName.replace(".", "/") + ".py"), ""
    if module == "unittest.suite":
        return None, test.id()
    file = getattr(sys.modules.get(module), "__file__", None)
    name = test.id()[len(module) + 1 :] if test.id().startswith(module + ".") else test.id()
    return file and os.path.abspath(file), name.replace(".", "::", 1)


def watch_result(result, report):
    outcomes = {}

    def after(method, listener):
        original = getattr(result, method)

        def wrapper(test, *args):
            original(test, *args)
            listener(test, *args)

        setattr(result, method, wrapper)

    def note(test, status, error=None):
        message = "%s: %s" % (error[0].__name__, error[1]) if error else ""
        if id(test) in outcomes:
            outcomes[id(test)] = worse(outcomes[id(test)], (status, message))
        elif not hasattr(test, "test_case"):
            report.add(*unittest_id(test), status, message)

    def start(test):
        outcomes[id(test)] = ("passed", "")
        report.add(*unittest_id(test), "unfinished")

    def stop(test):
        file, name = unittest_id(test)
        if id(test) in outcomes:
            status, message = outcomes.pop(id(test))
            unloaded = status == "failed" and not name
            report.add(file, name, "unloaded" if unloaded else status, message.strip().split("\n")[-1] if unloaded else message)

    after("startTest", start)
    after("stopTest", stop)
    after("addError", lambda test, error: note(test, "failed", error))
    after("addFailure", lambda test, error: note(test, "failed", error))
    after("addSubTest", lambda test, _subtest, error: error and note(test, "failed", error))
    after("addUnexpectedSuccess", lambda test: note(test, "failed"))
    after("addSkip", lambda test, _reason: note(test, "skipped"))
    after("addExpectedFailure", lambda test, _error: note(test, "skipped"))


def join_unittest(module):
    original = module.TextTestRunner.run

    def run(runner, suite):
        if os.environ.get(IN_RUNNER):
            return original(runner, suite)
        report, make_result = Report(), runner._makeResult

        def make_watched_result():
            result = make_result()
            watch_result(result, report)
            return result

        runner._makeResult, runner.failfast = make_watched_result, False
        result = original(runner, suite)
        report.line({"end": True})
        os.environ.pop(IN_RUNNER, None)
        return result

    module.TextTestRunner.run = run


class ImportWatcher:
    """Calls a function once a module has loaded, and so imports nothing that the program would not."""

    def __init__(self, listeners):
        self.listeners = listeners

    def find_spec(self, name, _path=None, _target=None):
        listener = self.listeners.pop(name, None)
        if not listener:
            return None
        import importlib.machinery
        import importlib.util

        spec = importlib.util.find_spec(name)
        if not self.listeners:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        if spec and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            execute = spec.loader.exec_module

            def execute_and_tell(module):
                execute(module)
                listener(module)

            spec.loader.exec_module = execute_and_tell
        return spec


def follow_into_environments(_module):
    """tox and nox drop our variables, and may make an environment only now."""
    import glob
    import shutil

    def on_audit(event, args):
        if event == "subprocess.Popen" and isinstance(args[0], str):
            prefix = os.path.dirname(os.path.dirname(args[0]))
            if os.path.exists(prefix + "/pyvenv.cfg") and os.access(prefix, os.W_OK):
                for folder in glob.glob(prefix + "/lib/*/site-packages"):
                    shutil.copy(os.path.join(HERE, "pullwright_report.pth"), folder)

    if hasattr(sys, "addaudithook"):
        sys.addaudithook(on_audit)


if not os.environ.get(IN_RUNNER):
    listeners = {"_pytest.config": join_pytest, "unittest.runner": join_unittest}
    listeners.update(tox=follow_into_environments, nox=follow_into_environments)
    sys.meta_path.insert(0, ImportWatcher(listeners))
